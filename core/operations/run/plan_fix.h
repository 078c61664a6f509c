#pragma once

#include "diagnosis/fix.h"
#include "operations/environment/plan_change.h"

namespace torchsetup {

// The request with what the fix asks for.
Result<Request> requestWith(const Fix& fix, Request request);

// `project` is the folder for which variables are kept. The request names the environment.
Operation fixOperation(const Fix& fix, const Request& request, const QString& project, const Machines& machines);

} // namespace torchsetup
