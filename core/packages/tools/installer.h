#pragma once

#include "base/activity.h"
#include "environment/cache/cache.h"
#include "packages/tools/pip.h"
#include "packages/tools/uv.h"

#include <atomic>
#include <mutex>

namespace torchsetup {

// How a plan's wheels are installed.
struct InstallerSettings {
    InstallerKind kind = InstallerKind::Uv;
    // A hard link shares its permissions, so an environment for every account gets none.
    bool sharesFiles = true;
    Store::Proof proof = Store::Proof::Time;
};

// Names the package that is missing, has no wheel or conflicts, where a solver's output tells.
Error withReason(Error error, const InstallerMessages& messages);

// Solves, builds and unpacks wheels for one run. It turns from uv to pip, with a note, when uv cannot do its work.
class Installer {
public:
    Installer(const InstallerSettings& settings, const PackageFacts& facts, const Cache& cache, Activities& activities);

    const InstallerSettings& settings() const { return settings_; }

    // An error names the package that is missing, has no wheel or conflicts.
    Result<std::vector<NeededWheel>> solve(const Environment& environment, const WheelQuery& query, const Task& task);
    Result<QString> build(const Environment& environment, const NeededWheel& package, const WheelQuery& query,
                          const Task& task);
    Result<> installFolder(const Environment& environment, const FolderPackage& package, const WheelQuery& query,
                           const QString& prefix, const Task& task);
    // That package was asked for by its address, which its record is to keep.
    void rememberAddress(const QString& package, const QString& address);
    // Libraries that the store has are linked and not unpacked, and the others are added to it.
    Result<> unpack(const Environment& environment, const QStringList& wheels, const QString& staging,
                    const Task& task);

private:
    template <class Work, class IsUvsFault>
    auto withEngine(const Work& work, const IsUvsFault& isUvsFault, const Task& task);
    Result<> noteAddressesIn(const QString& staging);

    InstallerSettings settings_;
    const PackageFacts& facts_;
    const Cache& cache_;
    Activities& activities_;
    Uv uv_;
    Pip pip_;
    std::atomic<bool> usesUv_;
    QHash<QString, QString> built_; // the wheel of each source
    std::mutex mutex_;
    QHash<QString, QString> addresses_; // by package
};

} // namespace torchsetup
