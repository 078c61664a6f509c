#include "operations/upkeep/plan_clean.h"

#include "base/files.h"
#include "base/try.h"
#include "download/cache_list.h"
#include "environment/cache/cache.h"
#include "environment/change/journal.h"
#include "environment/change/lock.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "plan/run_state.h"
#include "steps/removal_steps.h"
#include "system/freed_space.h"

namespace torchsetup {
namespace {

// One that is refused does not hold up the others.
Step freeingStep(const StepInfo& info, qint64 bytes, const std::function<Result<>(const Task&)>& free) {
    const auto run = [bytes, free](RunState& state, const Task& task) -> Result<> {
        TRY(task.isCancelled() ? cancelled() : free(task));
        state.outcome.freedBytes += bytes;
        return {};
    };
    return {.info = info, .phase = Phase::Finish, .run = run, .onFailure = OnFailure::Report};
}

QStringList cachesOf(const QStringList& environments) {
    QStringList caches{usualCacheFolder()};
    for (const QString& prefix : environments) {
        caches << cacheFolderFor(prefix);
    }
    caches.removeDuplicates();
    caches.removeIf([](const QString& folder) { return !QFile::exists(CacheList(folder).path()); });
    return caches;
}

} // namespace

Proposal proposeCleaning(bool keepsUndo) {
    const QStringList environments = knownEnvironments();
    Proposal proposal;
    Plan plan;
    FreedSpace space;
    for (const QString& prefix : keepsUndo ? QStringList() : environments) {
        const QStringList files = Journal(prefix).filesKeptForUndo();
        if (files.isEmpty() || !canCreateIn(prefix)) {
            continue;
        }
        const qint64 bytes = space.add(files);
        const QString summary = Text::tr("Delete the undo copy of %1 (%2); its last change can then not be undone");
        plan.steps.push_back(freeingStep(
            {"delete-undo", summary.arg(nativePath(prefix), formatBytes(bytes))}, bytes, [prefix](const Task& task) {
                return whileLockedOrFull(prefix, [&] { return Journal(prefix, task).discardFinished(); });
            }));
        proposal.freedBytes += bytes;
    }
    qint64 shared = 0;
    for (const QString& cache : cachesOf(environments)) {
        const qint64 downloads = space.add(filesOfCache(cache));
        const qint64 unused = space.add(Store(cache).entries());
        shared += Store(cache).bytes() - unused;
        if (downloads > 0) {
            const QString summary =
                Text::tr("Delete the downloaded files in %1 (%2)").arg(nativePath(cache), formatBytes(downloads));
            plan.steps.push_back(freeingStep({"clear-cache", summary}, downloads,
                                             [cache](const Task& task) { return clearCache(cache, task, true); }));
        }
        if (unused > 0) {
            const QString summary =
                Text::tr("Delete the stored libraries that no environment uses (%1)").arg(formatBytes(unused));
            plan.steps.push_back(freeingStep({"prune-store", summary}, unused, [cache](const Task&) {
                Store(cache).prune();
                return Result<>();
            }));
        }
        proposal.freedBytes += downloads + unused;
    }
    std::ranges::transform(deletedEnvironments(), std::back_inserter(plan.steps), forgetEnvironmentStep);
    if (shared > 0) {
        proposal.notes.push_back(
            {"store-in-use", Note::Level::Info,
             Text::tr("Your environments share %1 of libraries. These stay, and are on the disk only once.")
                 .arg(formatBytes(shared))});
    }
    proposal.plan = std::make_shared<Plan>(plan);
    return proposal;
}

} // namespace torchsetup
