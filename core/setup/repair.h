#pragma once

#include "setup/finishing.h"
#include "setup/repair_plan.h"

namespace torchsetup {

// The code of the error that a plan gives when it no longer fits the environment.
inline constexpr const char* environmentChanged = "environment-changed";

// Puts an environment back as it was before a repair that was cut off. Does nothing to any other.
Result<> recoverInterrupted(const QString& prefix, const Task& task);

// Downloads, swaps under a journal, and verifies on `realMachine`. On any error, or when cancelled, the environment
// is as it was.
Result<Outcome> repair(const RepairPlan& plan, const MachineProfile& realMachine, Status& status, const Task& task);

} // namespace torchsetup
