#pragma once

#include "environment/records.h"
#include "machine/profile.h"
#include "plan/step.h"
#include "request/request.h"

namespace torchsetup {

// Both verify on `machine`, which is this computer even where the build was chosen for another.
Step verifyNewStep(const MachineProfile& machine, const EnvironmentRecord& record);
Step verifyChangeStep(const MachineProfile& machine, const TorchRequest& asked);

} // namespace torchsetup
