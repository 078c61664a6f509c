#pragma once

#include "environment/copy/relocation.h"
#include "packages/tools/installer.h"

namespace torchsetup {

// Stages launchers such as pip.exe for the environment as it lies now.
Result<> writeLaunchers(Installer& installer, const Environment& environment, const std::vector<LauncherEntry>& entries,
                        const QString& staging, const QString& temporaryFolder, const Task& task);

} // namespace torchsetup
