#pragma once

#include "operations/drive.h"

namespace torchsetup {

// Just the torch wheels, into a folder.
Operation downloadOperation(const Request& request, const MachineProfile& machine, const QString& folder);

} // namespace torchsetup
