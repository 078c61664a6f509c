#pragma once

#include "operations/proposal.h"

namespace torchsetup {

// Frees the downloads of every drive that has a known environment, the stored libraries that none of them uses and,
// unless `keepsUndo`, the old files that an undo would put back. No environment stops working by it.
Proposal proposeCleaning(bool keepsUndo);

} // namespace torchsetup
