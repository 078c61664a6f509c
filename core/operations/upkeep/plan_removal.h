#pragma once

#include "operations/drive.h"

namespace torchsetup {

// Only an environment that we made can be removed.
Result<Proposal> proposeRemoval(const QString& prefix);
// An error when there is nothing to take back.
Result<Proposal> proposeUndo(const QString& prefix);

// Both work on an environment as it stands.
Result<Proposal> proposeKeepingMirrors(const Request& request, const Catalog& catalog);
Result<Proposal> proposeResettingMirrors(const QString& prefix);

// For a proposal that never needs planning again.
Operation operationOf(const Result<Proposal>& proposal);

} // namespace torchsetup
