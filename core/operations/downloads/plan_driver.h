#pragma once

#include "operations/drive.h"
#include "steps/system_steps.h"

namespace torchsetup {

Result<DriverSources> driverSourcesFor(const Request& request, const Catalog& catalog);

// Just the driver.
Operation driverOperation(const Request& request, const MachineProfile& machine, const DriverNeed& need,
                          const DriverOffer& offer);

} // namespace torchsetup
