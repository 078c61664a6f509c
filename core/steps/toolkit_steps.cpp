#include "steps/toolkit_steps.h"

#include "base/try.h"
#include "doctor/checks/toolkit_checks.h"
#include "environment/change/lock.h"
#include "environment/change/staging.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "nvidia/cudnn.h"
#include "nvidia/signed_installer.h"
#include "plan/run_state.h"
#include "steps/python_steps.h"
#include "steps/system_steps.h"

namespace torchsetup {
namespace {

constexpr const char* toolkitId = "install-toolkit";
constexpr const char* cudnnId = "install-cudnn";

StepInfo cudnnInfo() {
    return {cudnnId, Text::tr("Install %1").arg("cuDNN")};
}

bool isCudnn(const CondaPackage& package) {
    return package.name.contains("cudnn");
}

Result<> writeToolkitFiles(const Environment& environment, const QString& staging, const ToolkitPlan& toolkit,
                           bool hasCudnn) {
    TRY(writeActivationScript(environment, staging));
    TRY(writeToolkitActivation(environment, staging, toolkit.isSystem ? toolkit.systemFolder() : QString()));
    if (toolkit.compiler) {
        TRY(writeCompilerActivation(staging, toolkit.compiler->vcvars, toolkit.compiler->version.text()));
    }
    return writeToolkitRecord(staging, {toolkit.release.cuda, toolkit.isSystem, hasCudnn});
}

// After the transaction, since the Toolkit itself is outside the environment.
Result<> addSystemToolkitFiles(const ToolkitPlan& toolkit, bool hasCudnn, const RunState& state, const Task& task) {
    const QString prefix = state.environment.prefix;
    return whileLocked(prefix, [&] {
        return addInOneBatch(prefix, task, [&](const QString& staging) {
            return writeToolkitFiles(state.environment, staging, toolkit, hasCudnn);
        });
    });
}

Result<> runToolkitInstaller(const ToolkitPlan& toolkit, const SourceList& sources, RunState& state, const Task& task) {
    if (QFile::exists(toolkit.systemFolder() + "/bin/nvcc.exe") && !toolkit.visualStudioIntegration) {
        return {};
    }
    const ToolkitRelease& release = toolkit.release;
    const RemoteFile installer{.name = release.installerPath.section('/', -1),
                               .mirrors = mirrorsOf(sources.cuda, "cuda/" + release.installerPath),
                               .sha256 = release.sha256,
                               .isSigned = true};
    QStringList components = release.components;
    if (toolkit.visualStudioIntegration) {
        components << "visual_studio_integration_" + release.cuda.text();
    }
    TRY(checkRoomOnSystemDrive(state.catalog.toolkits.toolkitDiskBytes));
    // With no components named, it would also put its own, older driver in place.
    const QString logs = nativePath(logFolder());
    const QString arguments = "-y -gm2 -s -n " + components.join(' ') + " -log:\"" + logs + '"';
    const auto code =
        fetchAndRunInstaller(installer, nvidiaPublisher, arguments, state.cache->installers(), state.downloads, task);
    TRY(code);
    if (QFile::exists(toolkit.systemFolder() + "/bin/nvcc.exe")) {
        return {};
    }
    return fail("toolkit-install-failed",
                Text::tr("NVIDIA's installer did not install the CUDA Toolkit (code %1).").arg(hexadecimalCode(*code)),
                Text::tr("The usual causes are an antivirus program, the Visual Studio integration, and leftovers of "
                         "another Toolkit or of NVIDIA FrameView, which Apps & features can remove. The installer is "
                         "kept as %1, and its log is in %2")
                    .arg(nativePath(state.cache->installers() + '/' + installer.name), logs));
}

Result<> installSystemToolkit(const ToolkitPlan& toolkit, const SourceList& sources, RunState& state,
                              const Task& task) {
    TRY(runToolkitInstaller(toolkit, sources, state, task));
    return addSystemToolkitFiles(toolkit, false, state, task);
}

Result<QString> cudnnZipFor(const ToolkitPlan& toolkit, const SourceList& sources, RunState& state, const Task& task) {
    if (!toolkit.cudnnFile.isEmpty()) {
        return toolkit.cudnnFile;
    }
    const auto file =
        findCudnnZip(toolkit.release.cudnn.value_or(Version()), toolkit.release.cuda, sources, {state.catalog, task});
    TRY(file);
    return fetchInstaller(*file, state.cache->installers(), state.downloads, task);
}

Result<> installSystemCudnn(const ToolkitPlan& toolkit, const SourceList& sources, RunState& state, const Task& task) {
    const auto zip = cudnnZipFor(toolkit, sources, state, task);
    TRY(zip);
    const QString folder = toolkit.systemFolder();
    if (canCreateIn(folder)) {
        TRY(placeCudnn(*zip, folder));
    } else {
        const auto code = runAsAdministrator(
            commandLineProgram(),
            QString(R"(%1 "%2" "%3")").arg(placeCudnnCommand, nativePath(*zip), nativePath(folder)), task);
        TRY(code);
        if (*code != 0) {
            return fail("cudnn-install-failed",
                        Text::tr("cuDNN could not be unpacked into %1.").arg(nativePath(folder)),
                        Text::tr("Close the programs that use CUDA, check that the drive has room, and try again."));
        }
    }
    return addSystemToolkitFiles(toolkit, true, state, task);
}

Step finishingToolkitStep(const StepInfo& info, Step::Action run) {
    return {.info = info,
            .phase = Phase::Finish,
            .run = std::move(run),
            .after = QStringList{toolkitId, cudnnId},
            .onFailure = OnFailure::Report,
            .needsWorkingTorch = true};
}

} // namespace

Result<> fetchToolkit(const ToolkitPlan& toolkit, const SourceList& sources, bool offline, RunState& state,
                      const Task& task) {
    const CondaSpecSet specs{
        {.specs = toolkit.condaSpecs(), .existingPrefix = state.environment.prefix, .offline = offline},
        {sources.conda}};
    const auto solution = fetchConda(specs, state.cache->condaPackages(), *state.cache, state.downloads, task);
    TRY(solution);
    if (const QStringList touched = solution->replacedEssentials(); !touched.isEmpty()) {
        const QString message =
            Text::tr("conda could add the Toolkit here only by replacing %1.").arg(touched.join(", "));
        return suggesting(cannotBeMet("no-toolkit", message, Text::tr("Make a new environment with Torch Setup.")),
                          {Text::tr("Use NVIDIA's own installer."), "toolkit", "system"});
    }
    state.condaPackages = solution->packages;
    state.transaction->replaceCondaPackages(solution->replaced);
    return {};
}

std::vector<Step> environmentToolkitSteps(const std::optional<ToolkitPlan>& toolkit, const SourceList& sources,
                                          bool offline) {
    if (!toolkit || toolkit->isSystem) {
        return {};
    }
    const auto install = [plan = *toolkit, sources, offline](RunState& state, const Task& task) -> Result<> {
        // A change to an existing environment has fetched them already.
        if (state.condaPackages.empty()) {
            TRY(fetchToolkit(plan, sources, offline, state, task));
        }
        TRY(linkFetchedConda(
            state, [&](const CondaPackage& package) { return !plan.withCudnn || !isCudnn(package); }, task));
        return state.transaction->stage([&](const QString& staging) {
            return writeToolkitFiles(state.environment, staging, plan, plan.withCudnn);
        });
    };
    std::vector<Step> steps{
        {.info = {toolkitId, Text::tr("Install CUDA Toolkit %1 in the environment").arg(toolkit->release.cuda.text())},
         .run = install}};
    if (toolkit->withCudnn) {
        steps.push_back({.info = cudnnInfo(), .run = [](RunState& state, const Task& task) {
                             return linkFetchedConda(state, isCudnn, task);
                         }});
    }
    return steps;
}

std::vector<Step> systemToolkitSteps(const std::optional<ToolkitPlan>& toolkit, const SourceList& sources) {
    if (!toolkit || !toolkit->isSystem) {
        return {};
    }
    const QString summary =
        Text::tr("Install CUDA Toolkit %1 with NVIDIA's installer").arg(toolkit->release.version.text());
    std::vector<Step> steps{
        finishingToolkitStep({toolkitId, summary}, std::bind_front(installSystemToolkit, *toolkit, sources))};
    if (toolkit->withCudnn) {
        steps.push_back(finishingToolkitStep(cudnnInfo(), std::bind_front(installSystemCudnn, *toolkit, sources)));
    }
    return steps;
}

Step earlySystemToolkitStep(const ToolkitPlan& toolkit, const SourceList& sources) {
    const auto stageFiles = [toolkit](RunState& state, const Task&) {
        return state.transaction->stage(
            [&](const QString& staging) { return writeToolkitFiles(state.environment, staging, toolkit, false); });
    };
    return {.info = systemToolkitSteps(toolkit, sources).front().info,
            .phase = Phase::System,
            .run = std::bind_front(runToolkitInstaller, toolkit, sources),
            .stageFiles = stageFiles};
}

Step verifyToolkitStep() {
    return finishingToolkitStep({"verify-toolkit", Text::tr("Check that CUDA code compiles")},
                                [](RunState& state, const Task& task) {
                                    return checkToolkit(state.outcome.health.value().verification, state.environment,
                                                        state.cache->temporary(), {state.catalog, task});
                                });
}

} // namespace torchsetup
