#include "steps/repair_steps.h"

#include "base/files.h"
#include "base/task_group.h"
#include "base/try.h"
#include "environment/change/journal.h"
#include "environment/change/journal_file.h"
#include "environment/change/lock.h"
#include "environment/copy/relocation.h"
#include "environment/integration/guard.h"
#include "environment/inventory/gpu_libraries.h"
#include "machine/probes/system_probe.h"
#include "packages/tools/launchers.h"
#include "plan/run_state.h"
#include "sources/fastest_sources.h"
#include "steps/packages/fetching.h"
#include "steps/toolkit_steps.h"

#include <QDir>

namespace torchsetup {
namespace {

// Python runs this line at start, however it is started; an activation script would miss editors.
constexpr const char* userSiteLast =
    "import site, sys; sys.path.sort(key=lambda folder, personal=site.getusersitepackages(): "
    "folder.startswith(personal))\n";

// my_torch.py for torch.py, or the next such name that is free.
QString harmlessNameFor(const QString& script) {
    QString path = script;
    do {
        path = QFileInfo(path).path() + "/my_" + QFileInfo(path).fileName();
    } while (QFileInfo::exists(path));
    return path;
}

// Where a package must be built first, the project's wheels wait for what that build shows.
Result<> fetchOtherWheels(const std::vector<RemoteFile>& torchWheels, RunState& state, const Task& task) {
    TRY(preparePending(state, torchWheels, task));
    if (std::ranges::any_of(state.pending.value(), &ResolvedPackage::source)) {
        TRY(fetchPendingFor(rootsOfTorch(state.packages.needs), state, task));
    } else {
        TRY(fetchAllPending(state, task));
    }
    return {};
}

} // namespace

Step downloadChangesStep(const std::optional<ToolkitPlan>& toolkit, bool offline) {
    const auto run = [=](RunState& state, const Task& task) {
        const SourceList sources = state.packages.needs.sources;
        const auto torchWheels = rankedFiles(state.packages.torchWheels, state.cache->wheels(), task);
        TaskGroup group(task);
        group.start([&](const Task& shared) { return fetchWheels(state, torchWheels, shared); });
        if (toolkit && !toolkit->isSystem) {
            group.start([&](const Task& shared) { return fetchToolkit(*toolkit, sources, offline, state, shared); });
        }
        group.run([&](const Task& shared) { return fetchOtherWheels(torchWheels, state, shared); });
        return group.finish();
    };
    return {.info = {"download", Text::tr("Download the files, before anything is changed"), true}, .run = run};
}

Step unpackDownloadedStep(const StepInfo& info, const std::optional<QStringList>& projects) {
    const auto run = [projects](RunState& state, const Task& task) -> Result<> {
        const QStringList wheels = state.wheels.take(projects);
        if (wheels.isEmpty()) {
            return {};
        }
        qint64 bytes = 0;
        for (const QString& wheel : wheels) {
            bytes += 2 * QFileInfo(wheel).size();
        }
        TRY(checkSpace(state.environment.prefix, bytes - state.cache->store().bytes()));
        return stageWheels(state, wheels, task);
    };
    return {.info = {.id = info.id, .summary = info.summary, .unpacks = true}, .run = run};
}

Step removeOrphansStep(const QStringList& libraries, const std::vector<Distribution>& installed) {
    const auto run = [libraries, installed](RunState& state, const Task& task) {
        std::vector<Distribution> staged;
        for (const QString& site : sitePackagesIn(stagingFolderIn(state.environment.prefix))) {
            std::ranges::copy(installedDistributions(site), std::back_inserter(staged));
        }
        const QStringList orphans = orphansAmong(libraries, installed, staged, state.outcome.build.python);
        task.log("No longer needed: " + orphans.join(' '));
        state.transaction->removePackages(orphans);
        return Result<>();
    };
    return {.info = {"remove-orphans", Text::tr("Remove the GPU libraries that only the old torch needed")},
            .run = run};
}

Step preferEnvironmentStep(const QString& sitePackages) {
    const auto run = [sitePackages](RunState& state, const Task&) {
        const QString site = QDir(state.environment.prefix).relativeFilePath(sitePackages);
        return state.transaction->stage([&](const QString& staging) {
            return writeFileAndFolders(staging + '/' + site + "/torch-setup-environment-first.pth", userSiteLast);
        });
    };
    return {.info = {"prefer-environment", Text::tr("Put this environment's packages before your personal ones")},
            .run = run};
}

Step mendPathsStep() {
    const auto run = [](RunState& state, const Task& task) {
        const Environment& environment = state.environment;
        return state.transaction->stage([&](const QString& staging) -> Result<> {
            TRY(writeLaunchers(*state.installer, environment, staleLaunchers(environment), staging,
                               state.cache->temporary(), task));
            TRY(rewriteVenvActivation(environment, staging, state.cache->temporary(), task));
            if (guardNamesOldFolder(environment.prefix)) {
                TRY(writeGuard(environment, staging, guardedPins(environment.prefix), state.cache->wheels()));
            }
            return {};
        });
    };
    return {.info = {"mend-launchers", Text::tr("Point pip and the other commands at this folder")}, .run = run};
}

Step renameScriptStep(const QString& script) {
    const QString renamed = harmlessNameFor(script);
    const auto run = [script, renamed](RunState& state, const Task&) -> Result<> {
        if (QFileInfo::exists(renamed)) {
            return folderNotEmpty(renamed);
        }
        return state.transaction->rename(script, renamed);
    };
    return {.info = {"rename-script",
                     Text::tr("Rename your %1 to %2").arg(nativePath(script), QFileInfo(renamed).fileName())},
            .run = run};
}

Step setAsideRuntimeStep(const QStringList& files) {
    const auto run = [files](RunState& state, const Task&) -> Result<> {
        if (probeSystem().vcRuntime < state.catalog.vcRuntimeNeeded) {
            return fail(
                "vc-runtime-outdated",
                Text::tr("Both this Python's Visual C++ runtime and the system's are too old for this PyTorch."),
                Text::tr("Install the current one from %1, and try again.").arg(state.catalog.pages.vcRuntime.text()));
        }
        for (const QString& file : files) {
            TRY(state.transaction->rename(file, freeNameBeside(file)));
        }
        return {};
    };
    return {.info = {"set-aside-vc-runtime",
                     Text::tr("Set aside the old Visual C++ runtime in %1, which hides the system's")
                         .arg(nativePath(QFileInfo(files.first()).path()))},
            .run = run};
}

Step rollBackStep(const QString& prefix) {
    const auto run = [prefix](RunState&, const Task& task) -> Result<> {
        const auto wentBack = whileLocked(prefix, [&] { return Journal(prefix, task).rollBack(); });
        TRY(wentBack);
        if (*wentBack) {
            task.notify({"repair-rolled-back", Note::Level::Info,
                         Text::tr("An earlier repair was cut off, so the environment was first put back as it was.")});
        }
        return {};
    };
    return {.info = {"roll-back", Text::tr("Take back the change that was cut off, and then check again")},
            .phase = Phase::System,
            .run = run,
            .changesFacts = true};
}

} // namespace torchsetup
