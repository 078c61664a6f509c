#pragma once

#include "environment/inventory/records.h"
#include "machine/profile.h"
#include "plan/step.h"
#include "request/request.h"

namespace torchsetup {

// Both verify on `machine`, which is this computer even where the build was chosen for another.
Step verifyNewStep(const MachineProfile& machine, const EnvironmentRecord& record);
Step verifyChangeStep(const MachineProfile& machine, const TorchRequest& asked);

// Makes the Radeon that was verified the one that "cuda" means in the environment, and proves that.
Step chooseRadeonStep(const MachineProfile& machine);

} // namespace torchsetup
