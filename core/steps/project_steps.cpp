#include "steps/project_steps.h"

#include "base/codes.h"
#include "base/credentials.h"
#include "base/files.h"
#include "base/try.h"
#include "doctor/probe_run.h"
#include "doctor/trial_run.h"
#include "environment/change/journal_file.h"
#include "plan/run_state.h"
#include "project/code_needs.h"
#include "steps/packages/building.h"
#include "steps/packages/fetching.h"
#include "steps/python_steps.h"
#include "system/file_tree.h"

namespace torchsetup {
namespace {

constexpr const char* trustFile = "/torch-setup-trust-model-files.pth";
constexpr const char* cppLibraryFile = "/torch-setup-cpp-library.pth";

Step::Action namingFailure(const QString& what, Step::Action run) {
    return [what, run = std::move(run)](RunState& state, const Task& task) -> Result<> {
        const auto done = run(state, task);
        if (done || done.error().isCancelled()) {
            return done;
        }
        state.outcome.failedPackages.push_back({what, reasonOfFailedBuild(done.error(), state.catalog)});
        return {};
    };
}

// On Linux a process gets one libstdc++. NVIDIA's wheels would load the system's, which is too old for conda's FFmpeg.
Result<> preloadCppLibrary(RunState& state, const Task& task) {
    if (hostOs != Os::Linux || QFile::exists(sitePackagesIn(state.environment.prefix).value(0) + cppLibraryFile)) {
        return {};
    }
    return stageStartupLine(
        state, cppLibraryFile,
        "import ctypes, os, sys; p = sys.prefix + '/lib/libstdc++.so.6'; os.path.exists(p) and ctypes.CDLL(p)", task);
}

Result<> installPrograms(const QStringList& programs, const SourceList& sources, bool offline, RunState& state,
                         const Task& task) {
    const CondaSpecSet specs{{.specs = programs, .existingPrefix = state.environment.prefix, .offline = offline},
                             {sources.conda}};
    const auto solution = fetchConda(specs, state.cache->condaPackages(), *state.cache, state.downloads, task);
    TRY(solution);
    if (const QStringList touched = solution->replacedEssentials(); !touched.isEmpty()) {
        return fail("programs-failed",
                    Text::tr("conda could add that here only by replacing %1.").arg(touched.join(", ")), {});
    }
    state.condaPackages = solution->packages;
    TRY(linkFetchedConda(state, [](const CondaPackage&) { return true; }, task));
    if (state.transaction != nullptr) {
        state.transaction->replaceCondaPackages(solution->replaced);
    }
    return preloadCppLibrary(state, task);
}

StepInfo extrasInfo(const QStringList& requirements) {
    constexpr qsizetype mostNames = 6;
    QString names = withoutCredentials(requirements.mid(0, mostNames).join(", "));
    if (requirements.size() > mostNames) {
        names += ' ' + Text::tr("and %1 more").arg(requirements.size() - mostNames);
    }
    return {"install-extras", Text::tr("Install %1").arg(names)};
}

Result<ProbeAnswers> importAll(const QStringList& modules, const Environment& environment, const Task& task) {
    QMap<QString, QString> code;
    for (const QString& module : modules) {
        code.insert(module, "import " + module);
    }
    return runTrials(code, environment, false, task);
}

QString labelOf(const FolderPackage& package) {
    return package.label.isEmpty() ? nativePath(package.folder) : package.label;
}

// Failed packages have been reported already, so the check skips them.
Project withoutFailed(Project project, const std::vector<FailedPackage>& failed) {
    const QSet<QString> names = Project{.unavailable = failed}.names();
    std::erase_if(project.requirements, [&](const Requirement& each) { return names.contains(each.name); });
    std::erase_if(project.folders, [&](const FolderPackage& each) {
        return std::ranges::count(failed, labelOf(each), &FailedPackage::requirement) > 0;
    });
    project.unavailable.clear();
    return project;
}

} // namespace

Step installProgramsStep(const QStringList& programs, const SourceList& sources, bool offline) {
    return {.info = {"install-programs", Text::tr("Install %1 from conda-forge").arg(programs.join(", ")), true, true},
            .run = namingFailure(programs.join(", "), std::bind_front(installPrograms, programs, sources, offline))};
}

// In an environment that exists, a download or an unpacking that fails takes the whole change back.
Step installExtrasStep(const QStringList& shown, bool isNew) {
    return {.info = extrasInfo(shown), .run = isNew ? namingFailure(shown.join(", "), installPending) : installPending};
}

Step installBuildToolsStep(const std::vector<Requirement>& tools) {
    const auto run = [tools](RunState& state, const Task& task) -> Result<> {
        TRY(preparePending(state, {}, task));
        TRY(fetchPendingFor(tools, state, task));
        return stageWheels(state, state.wheels.take(), task);
    };
    return {.info = {"install-build-tools", Text::tr("Install %1").arg(textsOf(tools).join(", "))}, .run = run};
}

Step checkOthersStep(const QStringList& modules, const std::optional<Suggestion>& wayRound) {
    const auto before = [modules](RunState& state, const Task& task) -> Result<> {
        const Activities::Scope shown(state.progress.activities(), Text::tr("Checking the other packages"));
        const auto answers = importAll(modules, state.environment, task);
        TRY(answers);
        state.workingModules = modules;
        state.workingModules.removeIf([&](const QString& module) { return !answers->at(module).passed(); });
        return {};
    };
    const auto after = [wayRound](RunState& state, const Task& task) -> Result<> {
        const Activities::Scope shown(state.progress.activities(), Text::tr("Checking the other packages"));
        const auto answers = importAll(state.workingModules, state.environment, task);
        TRY(answers);
        QStringList reasons;
        for (const QString& module : std::as_const(state.workingModules)) {
            if (const ProbeAnswer& answer = answers->at(module); !answer.passed()) {
                reasons << Text::tr("%1 cannot be imported: %2").arg(module, reasonOfFailure(answer));
            }
        }
        if (reasons.isEmpty()) {
            return {};
        }
        const Failed failure =
            fail("change-breaks-packages",
                 Text::tr("The change broke packages that worked, so the environment was put back as it was.") +
                     Text::gap() + reasons.join(' '),
                 Text::tr("Use a new environment, or uninstall those packages first."));
        return wayRound ? suggesting(failure, *wayRound) : failure;
    };
    return {.info = {"check-others",
                     Text::tr("Check that your other packages still work, and put the old files back if not")},
            .phase = Phase::Verify,
            .run = after,
            .needsWorkingTorch = true,
            .stageFiles = before};
}

Step::Action requireStaged(const QStringList& companions) {
    return [companions](RunState& state, const Task&) -> Result<> {
        const QStringList staged = packageRecordsIn(stagingFolderIn(state.environment.prefix));
        QStringList lacking = companions;
        lacking.removeIf([&](const QString& name) { return std::ranges::count(staged, name, packageOfRecord) > 0; });
        if (lacking.isEmpty()) {
            return {};
        }
        const QString reasons = errorOf(state.outcome.failedPackages).detail;
        return fail(
            "companions-not-moved",
            Text::tr("%1 is not available for the new PyTorch, so nothing was changed.").arg(lacking.join(", ")),
            reasons + '\n' + Text::tr("To change PyTorch anyway, first uninstall that with pip."), reasons);
    };
}

Step installFolderStep(const FolderPackage& package) {
    const bool isProject = package.label.isEmpty();
    const StepInfo info = isProject
                              ? StepInfo{"install-project",
                                         Text::tr("Install the project itself, so that your edits take effect at once")}
                              : StepInfo{"build-" + package.label, Text::tr("Build and install %1").arg(package.label)};
    return {.info = info, .run = namingFailure(labelOf(package), std::bind_front(installFolder, package))};
}

Step buildCythonStep(const CythonModule& module) {
    return {.info = {"build-" + module.label, Text::tr("Compile %1 in the project's folder").arg(module.label)},
            .phase = Phase::Finish,
            .run = namingFailure(module.label, std::bind_front(buildCythonModule, module)),
            .needsWorkingTorch = true};
}

Step trustModelFilesStep() {
    const auto run = [](RunState& state, const Task& task) {
        return stageStartupLine(state, trustFile,
                                "import os; os.environ.setdefault('TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD', '1')", task);
    };
    return {.info = {"trust-model-files", Text::tr("Let torch.load run the code in model files, in this environment")},
            .run = run};
}

bool trustsModelFiles(const QString& prefix) {
    return QFile::exists(sitePackagesIn(prefix).value(0) + trustFile);
}

Step afterTorch(Step step) {
    step.phase = Phase::Finish;
    step.needsWorkingTorch = true;
    step.run = [run = step.run](RunState& state, const Task& task) {
        return run(state, task).map_error([](Error error) {
            if (error.isCancelled()) {
                error.hint =
                    Text::tr("PyTorch is installed, and is kept. Install into the same folder again to add the rest.");
            }
            return error;
        });
    };
    return step;
}

Step checkProjectStep(const std::optional<Project>& project, const QSet<QString>& companions,
                      const MachineProfile& machine, bool isNew) {
    const auto run = [project, companions, machine, isNew](RunState& state, const Task& task) -> Result<> {
        const Activities::Scope shown(state.progress.activities(), Text::tr("Checking the other packages"));
        const Context context{state.catalog, task};
        HealthCheck& health = state.outcome.health.value();
        if (isNew) {
            const auto again = verifyAsRecorded(state.environment, machine, {}, {}, context, CheckFor::AfterAdding);
            TRY(again);
            health.verification.inventory = again->inventory;
            if (!again->ok()) {
                health.verification = *again;
                return {};
            }
        }
        const Project rest = withoutFailed(project.value_or(Project()), state.outcome.failedPackages);
        const auto checked = checkProject(state.environment, health.verification,
                                          {project ? &rest : nullptr, companions, isNew}, context);
        TRY(checked);
        health.project = *checked;
        health.project.hasFailedPackages =
            mayNeedAnyOf(state.outcome.failedPackages, project.value_or(Project()), state.catalog.projects);
        return {};
    };
    return {.info = {"check-project", project ? Text::tr("Check that the project's imports work")
                                              : Text::tr("Check that the packages agree with each other")},
            .phase = Phase::Finish,
            .run = run,
            .needsWorkingTorch = true};
}

} // namespace torchsetup
