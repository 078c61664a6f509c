#pragma once

#include "operations/drive.h"
#include "steps/system_steps.h"

namespace torchsetup {

Result<DriverSources> driverSourcesFor(const Request& request, const Catalog& catalog);

// Just the driver.
Operation driverOperation(const Request& request, const MachineProfile& machine, const DriverNeed& need,
                          const DriverOffer& offer);

// Whether a driver is fetched, so that torch is chosen for the machine as it will then be.
inline bool getsNewDriver(const Request& request, const MachineProfile& machine, const DriverNeed& need) {
    return request.driver.isWanted() && machine.targetOs() == Os::Windows && need.isMetByInstalling();
}

} // namespace torchsetup
