#pragma once

#include "doctor/health_check.h"
#include "request/request.h"

namespace torchsetup {

// The request's environment with its other packages, and its project if it names one. It changes nothing.
Result<HealthCheck> checkAll(const Request& request, const MachineProfile& machine, const Context& context);

} // namespace torchsetup
