#pragma once

#include "nvidia/driver_lookup.h"
#include "resolve/driver_need.h"

namespace torchsetup {

Note flickerWarning();

// For a need that we cannot meet on Linux: the distribution's command.
QString linuxDriverAdvice(const Catalog& catalog);

DriverOffer offerOfFile(const QString& path);

// A driver is never replaced by an older one: the error is then codes::noNewerDriver.
Result<> checkIsNewer(const DriverOffer& offer, const DriverNeed& need, const MachineProfile& machine,
                      const Catalog& catalog);

} // namespace torchsetup
