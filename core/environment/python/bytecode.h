#pragma once

#include "environment/environment.h"

namespace torchsetup {

// For an environment that its users cannot write to. Files that do not compile are skipped.
Result<> compileAll(const Environment& environment, const QString& temporaryFolder, const Task& task);

// Compiles what the first `import torch` would, which takes it three times as long as any later one. It only saves
// time, so it may be cancelled, and does not fail.
void compileTorchImports(const Environment& environment, unsigned processes, const QString& temporaryFolder,
                         const Task& task);

// Saves the environment's compiled modules in a zip file, and gives them to another whose sources are the same. Both
// only save time, and say whether they worked.
bool keepBytecode(const Environment& environment, const QString& zip, const QString& temporaryFolder, const Task& task);
bool restoreBytecode(const Environment& environment, const QString& zip, const QString& temporaryFolder,
                     const Task& task);

// Copying gives sources new times, and Python would then take the bytecode that came with them for stale.
void restoreSourceTimes(const QString& folder);

} // namespace torchsetup
