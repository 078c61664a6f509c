#include "operations/environment/plan_environment.h"

#include "operations/proposal.h"
#include "steps/integration_steps.h"
#include "steps/project_steps.h"
#include "steps/python_steps.h"
#include "steps/removal_steps.h"
#include "steps/system_steps.h"
#include "steps/toolkit_steps.h"
#include "steps/verify_steps.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

std::vector<Step> projectSteps(const Request& request, const EnvironmentWork& work) {
    const Workload& workload = work.workload;
    std::vector<Step> steps;
    if (!workload.programs.isEmpty()) {
        steps.push_back(installProgramsStep(workload.programs, workload.packages.needs.sources, request.isOffline()));
    }
    if (!workload.buildTools.empty() && (!work.lacking.isEmpty() || !workload.folders.empty())) {
        steps.push_back(installBuildToolsStep(workload.buildTools));
    }
    if (!work.lacking.isEmpty()) {
        steps.push_back(installExtrasStep(work.lacking, !work.target.exists));
    }
    std::ranges::transform(workload.folders, std::back_inserter(steps), installFolderStep);
    return steps;
}

std::vector<Step> stagingSteps(const Request& request, const EnvironmentWork& work) {
    const SourceList& sources = work.workload.packages.needs.sources;
    std::vector<Step> steps = work.torchSteps;
    append(steps, environmentToolkitSteps(work.workload.toolkit, sources, request.isOffline()));
    // One undo must take back all of a change. A new environment gets its project once torch works.
    if (work.target.exists) {
        append(steps, projectSteps(request, work));
    }
    append(steps, work.cleanUp);
    if (request.workload.trustsModelFiles && !work.state.trustsModelFiles) {
        steps.push_back(trustModelFilesStep());
    }
    // A guard that is there must follow the versions, or it would pull the old ones back.
    if (work.bringsTorch && (work.build.computesOn != Accelerator::Kind::Cpu || work.state.isGuarded)) {
        steps.push_back(guardTorchStep());
    }
    if (request.integrations.keepMirrors && !work.state.hasKeptMirrors) {
        steps.push_back(keepMirrorsStep(sources));
    }
    return steps;
}

// Such a build is staged, so the Toolkit cannot wait for the end.
bool needsSystemToolkitEarly(const EnvironmentWork& work) {
    const Workload& workload = work.workload;
    return work.target.exists && workload.toolkit && workload.toolkit->isSystem && workload.packages.build.toolkit;
}

std::vector<Step> systemSteps(const Request& request, const EnvironmentWork& work, bool stagesAnything) {
    const Workload& workload = work.workload;
    const SourceList& sources = workload.packages.needs.sources;
    std::vector<Step> steps;
    if (workload.awaitsPython) {
        steps.push_back(beforeSolving(createHelperStep(sources, request.isOffline())));
    }
    if (workload.compilerStep) {
        steps.push_back(*workload.compilerStep);
    }
    if (work.target.installsMiniforge) {
        steps.push_back(installMiniforgeStep(work.target.condaRoot, sources.miniforge));
    }
    if (work.target.isHalfMade) {
        steps.push_back(clearHalfMadeStep(work.target.prefix));
    }
    if (needsSystemToolkitEarly(work)) {
        steps.push_back(earlySystemToolkitStep(*workload.toolkit, sources));
    }
    if (workload.needsVcRuntime || work.guessesVcRuntime) {
        steps.push_back(installVcRuntimeStep(work.vcRuntime));
        // A guess that fails must not keep the other remedies from being tried.
        if (!workload.needsVcRuntime && stagesAnything) {
            steps.back().onFailure = OnFailure::Warn;
        }
    }
    return steps;
}

std::vector<Step> finishingSteps(const Request& request, const EnvironmentWork& work, const MachineProfile& real,
                                 bool changesAnything) {
    const Workload& workload = work.workload;
    const bool isNew = !work.target.exists;
    const Audience audience = request.target.allUsers ? Audience::Everyone : Audience::ThisUser;
    const bool addsKernel = request.integrations.kernel && !work.state.hasKernel;
    std::vector<Step> steps;
    if (work.choosesRadeon) {
        steps.push_back(chooseRadeonStep(real));
    }
    // The shortcut comes at once, unless its kernel must wait for ipykernel.
    if (work.addsShortcut && !addsKernel) {
        steps.push_back(registerStep(audience, false));
    }
    const std::vector<Step> ofToolkit = systemToolkitSteps(workload.toolkit, workload.packages.needs.sources);
    steps.insert(steps.end(), ofToolkit.begin() + (needsSystemToolkitEarly(work) ? 1 : 0), ofToolkit.end());
    const std::vector<Step> ofProject = projectSteps(request, work);
    if (isNew) {
        std::ranges::transform(ofProject, std::back_inserter(steps), afterTorch);
    }
    // They go into the project's folder, so no undo of the environment takes them back.
    std::ranges::transform(workload.cythonModules, std::back_inserter(steps), buildCythonStep);
    const bool hasProject = !request.workload.projects.isEmpty() || !workload.companions.fitted.isEmpty();
    if (!ofProject.empty() || (hasProject && changesAnything)) {
        const Step check = checkProjectStep(projectToCheck(request, workload), workload.companions.fitted, real, isNew);
        steps.push_back(isNew ? afterTorch(check) : check);
    }
    if (workload.toolkit) {
        steps.push_back(verifyToolkitStep());
    }
    if (addsKernel) {
        steps.push_back(registerStep(audience, true));
    }
    if (request.target.allUsers && (!work.state.isShared || work.bringsTorch)) {
        steps.push_back(shareStep());
    }
    if (work.target.addsEnvsFolder) {
        steps.push_back(addEnvsFolderStep(work.target.condaRoot, QFileInfo(work.target.prefix).path()));
    }
    return steps;
}

} // namespace

Plan planEnvironment(const Request& request, const EnvironmentWork& work, const MachineProfile& real) {
    const Workload& workload = work.workload;
    Plan plan{.environment = {work.target.prefix, work.target.kind},
              .cacheFolder = work.target.cacheFolder,
              .known = {.build = work.build,
                        .failedPackages = workload.project.unavailable,
                        .cacheFolder = work.target.cacheFolder},
              .installer = {request.installer, !request.target.allUsers && !work.state.isForEveryone},
              .packages = workload.packages};
    if (const auto& resolution = workload.packages.resolution) {
        std::ranges::copy(resolution->refused, std::back_inserter(plan.known.failedPackages));
    }
    const std::vector<Step> staging = stagingSteps(request, work);
    const std::vector<Step> system = systemSteps(request, work, !staging.empty());
    if (system.empty() && staging.empty() && finishingSteps(request, work, real, false).empty()) {
        return plan;
    }
    for (const auto& steps :
         {work.checks, system, staging, work.verification, finishingSteps(request, work, real, true)}) {
        append(plan.steps, steps);
    }
    return plan;
}

} // namespace torchsetup
