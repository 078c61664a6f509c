#pragma once

#include "base/result.h"
#include "base/task.h"
#include "catalog/catalog.h"
#include "machine/profile.h"

namespace torchsetup {

// Runs every probe side by side. Any of them may fail; this does not.
MachineProfile detectMachine(const Catalog& catalog, const Task& task);

// Reads saved profiles, nvidia-smi output and copies of nvcuda64.dll, all of one machine, and probes nothing.
Result<MachineProfile> readMachineFiles(const QStringList& paths);

} // namespace torchsetup
