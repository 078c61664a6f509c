#include "steps/packages/fetching.h"

#include "base/task_group.h"
#include "base/try.h"
#include "download/downloader.h"
#include "download/file_hash.h"
#include "download/host_limit.h"
#include "packages/wheel_sizes.h"
#include "plan/run_state.h"
#include "solve/engine_solver.h"
#include "solve/package_resolver.h"
#include "solve/resolution_notes.h"
#include "solve/torch_outlines.h"
#include "sources/fastest_sources.h"
#include "sources/ranking.h"
#include "steps/wheel_steps.h"

#include <QFile>

namespace torchsetup {
namespace {

bool isLarge(const RemoteFile& file) {
    return file.size >= 20 * mebibyte;
}

QString pathOfFetched(const RemoteFile& wheel, const QString& folder) {
    return wheel.localCopy.isEmpty() ? folder + '/' + wheel.name : wheel.localCopy;
}

// The wheel is being downloaded too, so reading a part of it takes one of its host's connections.
std::optional<Outline> peekBesideDownload(const RemoteFile& wheel, const Task& task) {
    if (!isLarge(wheel) || wheel.mirrors.empty()) {
        return std::nullopt;
    }
    HostConnectionLimit share(wheel.mirrors.front());
    while (!share.tryTake() && task.sleep(std::chrono::milliseconds(10))) {
    }
    return peekOutline(wheel, task);
}

Result<Outline> outlineOfComing(const RemoteFile& wheel, WheelQueue& queue, const QString& folder, const Task& task) {
    if (!QFile::exists(pathOfFetched(wheel, folder))) {
        if (const auto outline = peekBesideDownload(wheel, task)) {
            return *outline;
        }
        task.log("The metadata of " + wheel.name + " is read once the file is whole");
    }
    const auto path = queue.waitFor(wheel.name, task);
    TRY(path);
    const auto metadata = readWheelInfo(*path, "METADATA");
    TRY(metadata);
    return outlineOfWheel(wheel.name, decodeText(*metadata));
}

Result<std::vector<RemoteFile>> fetchPending(const std::function<bool(const ResolvedPackage&)>& isWanted,
                                             RunState& state, const Task& task) {
    const auto isTaken = [&](const ResolvedPackage& each) { return each.wheel() != nullptr && isWanted(each); };
    std::vector<ResolvedPackage> packages;
    std::ranges::copy_if(state.pending.value(), std::back_inserter(packages), isTaken);
    std::erase_if(state.pending.value(), isTaken);
    const QString folder = state.cache->wheels();
    std::vector<ResolvedPackage> unchecked;
    for (const ResolvedPackage& package : packages) {
        state.installer->rememberOrigin(package.name, package.origin);
        if (!package.allowedHashes.isEmpty()) {
            unchecked.push_back(package);
        }
    }
    // Before they reach the queue, from which another step may unpack them at once.
    TRY(Downloader(folder, Downloader::Destination::Cache, state.downloads)
            .fetchAll(inDownloadOrder(unchecked, folder, task), task));
    for (const ResolvedPackage& package : unchecked) {
        TRY(checkAllowedHashes(package, folder, task));
    }
    const std::vector<RemoteFile> files = inDownloadOrder(packages, folder, task);
    TRY(fetchWheels(state, files, task));
    return files;
}

} // namespace

std::vector<RemoteFile> inDownloadOrder(const std::vector<ResolvedPackage>& packages, const QString& folder,
                                        const Task& task) {
    std::vector<RemoteFile> files;
    std::vector<RemoteFile*> unsized;
    std::ranges::transform(packages, std::back_inserter(files),
                           [](const ResolvedPackage& each) { return *each.wheel(); });
    std::ranges::transform(files, std::back_inserter(unsized), [](RemoteFile& each) { return &each; });
    learnSizes(unsized, folder, task);
    // The small ones come first, so that their Python can be compiled meanwhile.
    std::ranges::stable_sort(files, std::greater(),
                             [](const RemoteFile& file) { return std::pair(!isLarge(file), file.size); });
    // An index was ranked by one page, which says little of how fast it sends a gigabyte.
    const auto firstLarge = std::ranges::find_if(files, isLarge);
    std::ranges::move(rankedFiles({firstLarge, files.end()}, folder, task), firstLarge);
    return files;
}

Result<> checkAllowedHashes(const ResolvedPackage& package, const QString& folder, const Task& task) {
    if (package.allowedHashes.isEmpty()) {
        return {};
    }
    const auto hash = sha256OfFile(pathOfFetched(*package.wheel(), folder), task);
    TRY(hash);
    if (!package.allowedHashes.contains(*hash)) {
        return toolFailed(
            Text::tr("%1 has none of the hashes that the project allows for it.").arg(package.wheel()->name), *hash);
    }
    return {};
}

Result<Resolution> resolveLate(PackageWork& work, const std::vector<RemoteFile>& torchWheels, WheelQueue& queue,
                               const SolverTarget& target, const SitePackages& site, RunState& state,
                               const Task& task) {
    const Activities::Scope shown(state.progress.activities(), Text::tr("Working out which packages are needed"));
    std::vector<Outline>& outlines = work.needs.torchOutlines;
    for (const RemoteFile& wheel : torchWheels) {
        if (std::ranges::count(outlines, WheelName::parse(wheel.name).value().project, &Outline::name) == 0) {
            const auto outline = outlineOfComing(wheel, queue, state.cache->wheels(), task);
            TRY(outline);
            outlines.push_back(*outline);
        }
    }
    EngineSolver solver(state.installer->engines(), target);
    const auto resolution = PackageResolver(solver, {state.catalog, task}).resolve(work.needs, site);
    TRY(resolution);
    std::ranges::copy(resolution->refused, std::back_inserter(state.outcome.failedPackages));
    for (const Note& note : notesOnVersions(*resolution, work.isForNewEnvironment ? SitePackages() : site)) {
        task.notify(note);
    }
    return resolution;
}

Result<> preparePending(RunState& state, const std::vector<RemoteFile>& torchWheels, const Task& task) {
    PackageWork& work = state.packages;
    if (state.pending) {
        return {};
    }
    if (!work.resolution) {
        work.needs.build = state.outcome.build; // conda chooses its own
        const auto late = resolveLate(work, torchWheels, state.wheels, {state.environment},
                                      SitePackages::of(state.environment.prefix), state, task);
        TRY(late);
        if (!work.isForNewEnvironment) {
            TRY(checkBreaksNothingMore(*late, {}));
        }
        work.resolution = *late;
    }
    state.pending = work.resolution->packages;
    return {};
}

Result<std::vector<RemoteFile>> fetchAllPending(RunState& state, const Task& task) {
    return fetchPending([](const ResolvedPackage&) { return true; }, state, task);
}

// Level by level, since only a wheel itself says which of the others it needs.
Result<std::vector<RemoteFile>> fetchPendingFor(std::vector<Requirement> roots, RunState& state, const Task& task) {
    const Build& build = state.outcome.build;
    QHash<QString, std::vector<Requirement>> needsOf;
    for (const Outline& outline : state.packages.needs.torchOutlines) {
        needsOf.insert(outline.name, outline.needs);
    }
    std::vector<RemoteFile> all;
    QSet<QString> followed;
    while (!roots.empty()) {
        const auto isRoot = [&](const ResolvedPackage& each) {
            return std::ranges::count(roots, each.name, &Requirement::name) > 0;
        };
        const auto files = fetchPending(isRoot, state, task);
        TRY(files);
        for (const RemoteFile& file : *files) {
            const auto metadata = readWheelInfo(state.wheels.waitFor(file.name, task).value(), "METADATA");
            TRY(metadata);
            const Outline outline = outlineOfWheel(file.name, decodeText(*metadata));
            needsOf.insert(outline.name, outline.needs);
            all.push_back(file);
        }
        for (const Requirement& root : std::exchange(roots, {})) {
            if (!followed.contains(root.name + root.extras)) {
                followed << root.name + root.extras;
                std::ranges::copy_if(needsOf.value(root.name), std::back_inserter(roots), [&](const Requirement& need) {
                    return need.appliesTo(build.os, build.python, root.extraNames());
                });
            }
        }
    }
    return all;
}

std::vector<Requirement> rootsOfTorch(const Needs& needs) {
    std::vector<Requirement> roots = needs.essentials;
    for (const Outline& outline : needs.torchOutlines) {
        roots.push_back({.name = outline.name});
    }
    return roots;
}

} // namespace torchsetup
