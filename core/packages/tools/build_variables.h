#pragma once

#include "environment/environment.h"
#include "packaging/install_rules.h"

namespace torchsetup {

// The settings with the variables of their compiler and Toolkit, which may be only staged so far.
Result<BuildSettings> withToolsActivated(BuildSettings settings, const Environment& environment,
                                         const QString& temporaryFolder, const Task& task);

} // namespace torchsetup
