#pragma once

#include "base/activity.h"
#include "environment/cache/cache.h"
#include "packages/tools/engines.h"
#include "packaging/package_origin.h"

#include <mutex>

namespace torchsetup {

// How a plan's wheels are installed.
struct InstallerSettings {
    InstallerKind kind = InstallerKind::Uv;
    // A hard link shares its permissions, so an environment for every account gets none.
    bool sharesFiles = true;
    Store::Proof proof = Store::Proof::Time;
};

// Builds and unpacks wheels for one run.
class Installer {
public:
    Installer(const InstallerSettings& settings, const PackageFacts& facts, const Cache& cache, Activities& activities);

    const InstallerSettings& settings() const { return settings_; }

    Engines& engines() { return engines_; }

    Result<QString> build(const Environment& environment, const SourcePackage& package, const BuildQuery& query,
                          const Task& task);
    Result<> installFolder(const Environment& environment, const FolderPackage& package, const BuildQuery& query,
                           const QString& prefix, const Task& task);
    // The record of that package gets this origin when its wheel is unpacked.
    void rememberOrigin(const QString& package, const PackageOrigin& origin);
    // Libraries that the store has are linked and not unpacked, and the others are added to it.
    Result<> unpack(const Environment& environment, const QStringList& wheels, const QString& staging,
                    const Task& task);

private:
    Result<> noteOriginsIn(const QString& staging);

    InstallerSettings settings_;
    const PackageFacts& facts_;
    const Cache& cache_;
    Activities& activities_;
    Engines engines_;
    std::mutex mutex_;
    QHash<QString, PackageOrigin> origins_; // by package
};

} // namespace torchsetup
