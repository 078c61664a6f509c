#pragma once

#include "environment/environment.h"

namespace torchsetup {

// For an environment that its users cannot write to. Files that do not compile are passed over.
Result<> compileAll(const Environment& environment, const QString& temporaryFolder, const Task& task);

// Compiles what the first `import torch` would, which takes it three times as long as any later one. It only saves
// time, so it may be cancelled, and does not fail.
void compileTorchImports(const Environment& environment, unsigned processes, const QString& temporaryFolder,
                         const Task& task);

// Copying gives sources new times, and Python would then take the bytecode that came with them for stale.
void restoreSourceTimes(const QString& folder);

} // namespace torchsetup
