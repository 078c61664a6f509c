#pragma once

#include "operations/environment/plan_change.h"

namespace torchsetup {

// The request's environment again, in another folder. Its files are copied, which needs no network. For another Python,
// and for one that has no folder to itself, the same packages are installed instead.
Result<Proposal> proposeClone(const Request& request, const QString& folder, const Machines& machines,
                              const Context& context);

} // namespace torchsetup
