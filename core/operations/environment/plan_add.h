#pragma once

#include "operations/environment/plan_change.h"

namespace torchsetup {

// The folder is as the user gave it. An error when it has no torch.
Result<Environment> openEnvironmentWithTorch(const QString& folder, const Catalog& catalog);

// The request's packages, into an environment whose torch works and stays as it is.
Result<Proposal> proposeAdding(Request request, const Machines& machines, const Context& context);

} // namespace torchsetup
