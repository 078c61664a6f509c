#pragma once

#include "machine/profile.h"
#include "system/process.h"

namespace torchsetup {

using ReadOutput = std::function<std::optional<MachineProfile>(const ProcessOutcome&)>;

// Runs a program that talks to the driver. A hang or a crash becomes a problem in the reading.
MachineProfile runProbe(Command command, const ReadOutput& read, const Task& task);

} // namespace torchsetup
