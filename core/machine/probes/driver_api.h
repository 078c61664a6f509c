#pragma once

#include "base/task.h"
#include "machine/profile.h"

namespace torchsetup {

// The hidden command under which torch-setup runs askDriverLibrary and prints the profile.
inline constexpr const char* driverProbeCommand = "probe-driver";

// Loads "cuda" or "nvml" into this process, where a bad driver can hang or crash it.
MachineProfile askDriverLibrary(const QString& library);

// The same question, asked safely in a child process.
MachineProfile probeDriverLibrary(const QString& library, const Task& task);

} // namespace torchsetup
