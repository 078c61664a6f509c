#pragma once

#include "catalog/catalog.h"
#include "environment/cache/cache.h"
#include "packages/tools/installer.h"
#include "packages/wheel_queue.h"
#include "sources/source_list.h"

namespace torchsetup {

// Which of the package indexes to ask. It is found out once in a run.
struct IndexChoice {
    std::optional<std::vector<Mirror>> ranked;
    std::optional<size_t> working; // once one has answered, a refusal is not the index's fault
};

// Finds the wheels that an environment lacks, and their mirrors. It downloads no large file, and reads torch's needs
// from the tail of its wheel while the rest is still coming.
class WheelSolver {
public:
    struct Settings {
        Environment environment;
        SourceList sources;
        std::vector<RemoteFile> torchWheels; // which someone else fetches into the queue
        QString folder;                      // where wheels are fetched to
        InstallRules rules;
        std::optional<QStringList> buildsAgainst;     // torch's pins; with them, a package that has no wheel is built
        std::optional<std::pair<Os, Version>> target; // for a bundle: every wheel that such a computer needs
    };

    WheelSolver(Settings settings, const Catalog& catalog, const Cache& cache, Installer& installer, WheelQueue& queue,
                IndexChoice& indexes);

    // What the environment lacks for the torch wheels and the requirements.
    Result<std::vector<RemoteFile>> listDependencies(const QStringList& requirements, const Task& task) const;
    // Exactly these, such as numpy==1.26.4, although they are installed.
    Result<std::vector<RemoteFile>> listAgain(const QStringList& requirements, const Task& task) const;

    // Without what it needs, into a folder that is laid out as the environment.
    Result<> installFolder(const FolderPackage& package, const QString& prefix, const Task& task) const;

private:
    Result<WheelQuery> withSources(WheelQuery query, const Task& task) const;
    Result<QString> build(const NeededWheel& package, const WheelQuery& query, const Task& task) const;
    Result<> checkHash(const QString& project, RemoteFile& file, const Task& task) const;
    Result<std::vector<NeededWheel>> solveAsPlanned(WheelQuery query, const Task& task) const;
    std::optional<QByteArray> fetchMetadata(const RemoteFile& wheel, const Task& task) const;
    Result<QString> outlineOf(const RemoteFile& wheel, const Task& task) const;
    Result<QStringList> localWheels() const;
    Result<std::vector<NeededWheel>> solveAvoidingCrashingNumpy(WheelQuery query, const Task& task) const;
    Result<std::vector<RemoteFile>> filesFor(const std::vector<NeededWheel>& wheels, const WheelQuery& query,
                                             size_t asked, const Task& task) const;
    Result<std::vector<RemoteFile>> solve(WheelQuery query, const Task& task) const;

    Settings settings_;
    const Catalog& catalog_;
    const Cache& cache_;
    Installer& installer_;
    WheelQueue& queue_;
    IndexChoice& indexes_;
};

} // namespace torchsetup
