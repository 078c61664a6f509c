#pragma once

#include "bundle/machine_groups.h"
#include "bundle/manifest.h"
#include "bundle/project_code.h"
#include "plan/package_work.h"
#include "steps/system_steps.h"
#include "steps/wheel_steps.h"

namespace torchsetup {

// Making a bundle fetches only what its folder lacks. The manifest is written last, so a bundle that has one is whole.

// What a server that is sent a bundle has already, beside Torch Setup itself.
struct ServerStock {
    bool hasEnvironment = false;
    QStringList installed; // as name==version, with no local tag

    bool has(const RemoteFile& wheel) const;
};

// What all the steps that make one bundle need.
struct BundleSettings {
    QString folder;
    SourceList sources;
    bool offline = false;
    std::optional<ServerStock> server;
};

// A computer that the bundle is to bring a driver for.
struct BundledDriverNeed {
    NamedMachine machine;
    DriverNeed need;
};

// `number` counts the bundle's builds from 1.
Step bundleBuildStep(const BundleSettings& settings, size_t number, const Build& build, const QStringList& machines,
                     const PackageWork& wanted);
Step bundleInstallersStep(const BundleSettings& settings, bool withVcRuntime,
                          const std::vector<BundledDriverNeed>& drivers, const QString& driverFile);
// `programFiles` are those of Torch Setup for Windows, below `programFolder`.
Step finishBundleStep(const BundleSettings& settings, const QString& programFolder, const QStringList& programFiles);

// Before installing from one.
Step checkBundleStep(const QString& folder, const std::vector<BundledFile>& files);

Step bundleProjectStep(const BundleSettings& settings, const ProjectCode& code, const QString& path);

} // namespace torchsetup
