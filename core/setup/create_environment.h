#pragma once

#include "setup/plan.h"
#include "setup/workspace.h"

namespace torchsetup {

// An environment with Python and pip, in the plan's folder, which the caller has claimed.
Result<> createEnvironment(const Plan& plan, const Workspace& workspace, DownloadMeter& meter, const Task& task);

} // namespace torchsetup
