#pragma once

#include "download/download_meter.h"
#include "nvidia/driver_offer.h"
#include "plan/step.h"

namespace torchsetup {

// The steps that run another maker's installer. An installer with a versioned name stays in the cache, unless its
// signature is refused.

// Where a driver may come from: the user's file, else the bundle, else NVIDIA.
struct DriverSources {
    QString file;
    QString bundle;
    SourceList sources;
};

// Never an older one than is installed: the error is then codes::noNewerDriver.
Result<DriverOffer> offerDriver(const DriverNeed& need, const MachineProfile& machine, const DriverSources& from,
                                const Context& context);

// It looks the driver up unless one is offered. Success is judged by detecting again, since the installer's exit code
// is known to mislead. It never restarts the computer.
Step installDriverStep(const DriverNeed& need, const MachineProfile& machine, const DriverSources& from,
                       const std::optional<DriverOffer>& offer = {});

// A refused prompt is told as a note: verification then shows whether torch can do without.
Step installVcRuntimeStep(const RemoteFile& installer);

RemoteFile vcRuntimeInstaller(const SourceList& sources);

Step installMiniforgeStep(const QString& folder, const std::vector<Source>& sources);

Result<QString> fetchInstaller(const RemoteFile& file, const QString& folder, DownloadMeter& meter, const Task& task);
Result<quint32> fetchAndRunInstaller(const RemoteFile& file, const QString& publisher, const QString& arguments,
                                     const QString& folder, DownloadMeter& meter, const Task& task);

} // namespace torchsetup
