#include "steps/wheel_steps.h"

#include "base/credentials.h"
#include "base/try.h"
#include "download/downloader.h"
#include "environment/change/lock.h"
#include "environment/change/staging.h"
#include "environment/inventory/installed.h"
#include "environment/python/bytecode.h"
#include "packages/kept_wheels.h"
#include "plan/run_state.h"
#include "sources/fastest_sources.h"
#include "steps/packages/fetching.h"
#include "steps/python_steps.h"

#include <QDir>

#include <atomic>
#include <thread>

namespace torchsetup {
namespace {

StepInfo torchDownloadInfo(const Build& build, const std::vector<RemoteFile>& wheels) {
    const bool isHere = !wheels.empty() && !wheels.front().localCopy.isEmpty();
    return {"download-torch",
            (isHere ? Text::tr("Check your files of %1") : Text::tr("Download %1")).arg(build.title()), true};
}

Result<> downloadDependencies(RunState& state, const Task& task) {
    const auto torchWheels = state.wheels.waitForTorchWheels(task);
    TRY(torchWheels);
    TRY(preparePending(state, *torchWheels, task));
    state.wheels.allowTaking();
    // The project's packages wait until torch works.
    const Needs& needs = state.packages.needs;
    const auto files =
        needs.requirements.empty() ? fetchAllPending(state, task) : fetchPendingFor(rootsOfTorch(needs), state, task);
    TRY(files);
    // The sizes replace the estimate. Only those of small files may be unknown.
    qint64 bytes = 0;
    for (const auto& list : {*torchWheels, *files}) {
        for (const RemoteFile& file : list) {
            bytes += file.size.value_or(0);
        }
    }
    state.downloads.expectAtLeast(bytes);
    state.wheels.expect(std::ssize(*torchWheels) + std::ssize(*files));
    return {};
}

// conda's Python comes with setuptools, mostly in the very version that the plan has.
QStringList withoutInstalled(QStringList wheels, const QString& prefix) {
    const SitePackages site = SitePackages::of(prefix);
    wheels.removeIf([&](const QString& path) {
        const WheelName name = WheelName::parse(QFileInfo(path).fileName()).value();
        return !hasOurBuildTag(QFileInfo(path).fileName()) && diff({{name.project, name.version}}, site).empty();
    });
    return wheels;
}

} // namespace

Result<> fetchWheels(RunState& state, const std::vector<RemoteFile>& files, const Task& task) {
    const Cache& cache = *state.cache;
    std::vector<RemoteFile> missing;
    for (const RemoteFile& file : files) {
        const QString path = cache.wheels() + '/' + file.name;
        if (state.installer->settings().proof == Store::Proof::Time && file.localCopy.isEmpty() &&
            cache.isUnchangedSinceHashed(path, file.sha256)) {
            state.downloads.countPresent(file.name, QFileInfo(path).size());
            state.wheels.push(path);
        } else {
            missing.push_back(file);
        }
    }
    return Downloader(cache.wheels(), Downloader::Destination::Cache, state.downloads)
        .fetchAll(missing, task, [&](const QString& path) {
            cache.noteHashed(path, std::ranges::find(missing, QFileInfo(path).fileName(), &RemoteFile::name)->sha256);
            state.wheels.push(path);
        });
}

Result<> stageFiles(RunState& state, const Transaction::Fill& fill, const Task& task) {
    if (state.transaction != nullptr) {
        return state.transaction->stage(fill);
    }
    const QString prefix = state.environment.prefix;
    return whileLocked(prefix, [&] { return addInOneBatch(prefix, task, fill, swapOptionsOf(state.catalog)); });
}

Result<> stageWheels(RunState& state, const QStringList& wheels, const Task& task) {
    if (wheels.isEmpty()) {
        return {};
    }
    const auto staged = stageFiles(
        state,
        [&](const QString& staging) { return state.installer->unpack(state.environment, wheels, staging, task); },
        task);
    if (!staged && !staged.error().isCancelled()) {
        // A wheel may have been damaged in a way that left its time alone.
        state.cache->forgetHashes();
    }
    TRY(staged);
    for (const QString& wheel : wheels) {
        state.progress.countUnpacked(QFileInfo(wheel).size());
    }
    return {};
}

Result<> stageStartupLine(RunState& state, const QString& file, const QByteArray& line, const Task& task) {
    const QString prefix = state.environment.prefix;
    const QString site = QDir(prefix).relativeFilePath(sitePackagesIn(prefix).value(0));
    return stageFiles(
        state, [&](const QString& staging) { return writeFileAndFolders(staging + '/' + site + file, line + '\n'); },
        task);
}

Step downloadTorchStep(const Build& build, const std::vector<RemoteFile>& wheels, qint64 expectedBytes) {
    const auto run = [wheels, expectedBytes](RunState& state, const Task& task) {
        state.downloads.expectAtLeast(expectedBytes);
        const auto ranked = rankedFiles(wheels, state.cache->wheels(), task);
        for (const RemoteFile& wheel : ranked) {
            if (!wheel.mirrors.empty() && !wheel.mirrors.front().url.isLocalFile()) {
                const QString folder = wheel.mirrors.front().url.resolved(QUrl(".")).toString(QUrl::FullyEncoded);
                state.installer->rememberOrigin(WheelName::parse(wheel.name).value().project,
                                                {OriginKind::Public, folder});
            }
        }
        state.wheels.setTorchWheels(ranked);
        return fetchWheels(state, ranked, task);
    };
    return {.info = torchDownloadInfo(build, wheels), .run = run, .after = QStringList()};
}

Step downloadDependenciesStep(bool isSolved) {
    return {.info = {"download-dependencies", Text::tr("Download the packages that it needs"), true},
            .run = downloadDependencies,
            .after = isSolved ? QStringList() : QStringList{createEnvironmentId}};
}

Step installPackagesStep() {
    const auto run = [](RunState& state, const Task& task) -> Result<> {
        // While wheels are still coming, the processor has time to prepare the first import. It ends with this step.
        std::atomic<bool> isCompiling = false;
        std::jthread compiler;
        while (true) {
            const auto wheels = state.wheels.takeCompleted(task);
            TRY(wheels);
            if (wheels->isEmpty()) {
                return {};
            }
            TRY(stageWheels(state, withoutInstalled(*wheels, state.environment.prefix), task));
            if (state.progress.status().isDownloading() && !isCompiling.exchange(true)) {
                compiler = std::jthread([&](const std::stop_token& stop) {
                    compileTorchImports(state.environment, 1, state.cache->temporary(), task.stoppedBy(stop));
                    isCompiling = false;
                });
            }
        }
    };
    return {.info = {"install-packages", Text::tr("Install them in the environment"), false, true},
            .run = run,
            .after = QStringList{createEnvironmentId}};
}

Step installLocalWheelsStep(const Build& build, const std::vector<RemoteFile>& wheels) {
    QStringList paths;
    for (const RemoteFile& wheel : wheels) {
        paths << wheel.localCopy;
    }
    return {.info = {"install-packages", Text::tr("Install %1").arg(build.title()), false, true},
            .run = [paths](RunState& state, const Task& task) { return stageWheels(state, paths, task); }};
}

Step saveWheelsStep(const AvailableBuild& available, const QString& folder) {
    const auto run = [available, folder](RunState& state, const Task& task) {
        // The libraries come from other servers than torch, so they are ranked apart.
        std::vector<RemoteFile> files = rankedFiles(available.wheels, folder, task);
        std::ranges::copy(rankedFiles(available.libraries.files, folder, task), std::back_inserter(files));
        return Downloader(folder, Downloader::Destination::UserFolder, state.downloads).fetchAll(files, task);
    };
    return {.info = torchDownloadInfo(*available.recommendation.build, available.wheels), .run = run};
}

} // namespace torchsetup
