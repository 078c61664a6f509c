#pragma once

#include "base/result.h"
#include "base/task.h"
#include "catalog/catalog.h"
#include "machine/merge.h"

namespace torchsetup {

// Each probe's own answer.
struct ProbeReadings {
    SystemFacts system;
    std::vector<Reading> ofDriver; // the most trusted first
    Reading ofDriverFile;
    Reading ofDevices;
};

ProbeReadings readEveryProbe(const Catalog& catalog, const Task& task);

// Runs every probe side by side. Any of them may fail; this does not.
MachineProfile detectMachine(const Catalog& catalog, const Task& task);

// Reads saved profiles, nvidia-smi output and copies of nvcuda64.dll, all of one machine, and probes nothing.
Result<MachineProfile> readMachineFiles(const QStringList& paths);

} // namespace torchsetup
