#pragma once

#include "operations/remote/remote_computer.h"

namespace torchsetup {

// Both open the folder of the environment's project, or else the home folder.
Result<> openTerminalThere(RemoteComputer& computer, const Request& request, const Task& task);
// Gives what is left for the user to do.
Result<QStringList> openVsCodeThere(RemoteComputer& computer, const Request& request, const Task& task);

} // namespace torchsetup
