#pragma once

#include "operations/proposal.h"

namespace torchsetup {

// Where the project's files must first be put in their folder, or its submodules fetched, those steps come first. The
// rest is then a forecast, and is planned again.
Proposal withProjectFilesFirst(Proposal proposal, const Facts& facts);

} // namespace torchsetup
