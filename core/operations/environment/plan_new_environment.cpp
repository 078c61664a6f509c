#include "operations/environment/plan_new_environment.h"

#include "base/files.h"
#include "base/try.h"
#include "operations/facts/estimates.h"

#include "operations/environment/fallback.h"
#include "operations/workload/workload_solver.h"
#include "plan/new_environment.h"
#include "steps/integration_steps.h"
#include "steps/project_steps.h"
#include "steps/python_steps.h"
#include "steps/removal_steps.h"
#include "steps/system_steps.h"
#include "steps/toolkit_steps.h"
#include "steps/verify_steps.h"

namespace torchsetup {
namespace {

Result<> checkNewCanStart(const BuildChoice& choice, const Target& target, qint64 diskBytes, const Catalog& catalog) {
    CondaUse conda = target.kind == EnvironmentKind::Conda ? CondaUse::Python : CondaUse::None;
    if (choice.origin->usesConda()) {
        conda = CondaUse::Torch;
    } else if (choice.workload.toolkit && !choice.workload.toolkit->isSystem) {
        conda = CondaUse::Toolkit;
    }
    TRY(checkPathLengths(target.prefix, target.cacheFolder,
                         {choice.build().release, conda, choice.build().accelerator.isRocm()},
                         catalog.packages.longestPaths));
    TRY(checkTarget(target, diskBytes));
    if (choice.available.wheels.empty() && !choice.origin->usesConda()) {
        return choice.available.whyNoWheels();
    }
    return {};
}

} // namespace

Result<BuildChoice> chooseBuild(const Request& request, const MachineProfile& machine,
                                const std::shared_ptr<const Origin>& origin, const Target& target,
                                const std::optional<BasePython>& base, const Context& context) {
    BuildInputs inputs = origin->inputsFor(request, false);
    // A venv has the version of its Python.
    if (base) {
        inputs.filter.python = base->version.firstTwoParts();
    }
    const auto facts = observe(request, inputs, machine, context);
    TRY(facts);
    BuildChoice choice{originForFiles(origin, *facts), *facts, base};
    const auto available = choice.origin->findBuildForNew(*facts, context);
    TRY(available);
    choice.available = *available;
    if (!available->recommendation.build) {
        return choice;
    }
    Result<Workload> workload = cannotBeMet("needs-conda", Text::tr("conda packages cannot go into a venv."),
                                            Text::tr("Choose a conda environment."));
    if (target.kind == EnvironmentKind::Conda || (!choice.origin->usesConda() && facts->condaFiles().empty())) {
        workload = solveForNew(choice, request, target, context);
    }
    if (!workload && workload.error().kind == Failure::CannotBeMet) {
        choice.available.recommendation.alternatives.clear(); // no other build would mend that
        choice.available = blocked(choice.available, workload.error());
        return choice;
    }
    TRY(workload);
    choice.workload = *workload;
    auto& notes = choice.available.recommendation.notes;
    notes.insert(notes.end(), workload->notes.begin(), workload->notes.end());
    std::ranges::copy(warningsBeforeDownload(machine, context.catalog), std::back_inserter(notes));
    return choice;
}

Plan planNewEnvironment(const Request& request, const BuildChoice& choice, const Target& target,
                        const MachineProfile& real, const Catalog& catalog) {
    const Origin& origin = *choice.origin;
    const SourceList& sources = choice.facts.sources;
    const Workload& workload = choice.workload;
    const EnvironmentRecord record{.cpuWasChosen =
                                       isCpuByChoice(request.torch, choice.build(), choice.facts.machine, catalog),
                                   .onlyGpu = request.torch.gpu,
                                   .isFromBundle = !request.bundleFolder().isEmpty()};
    std::vector<Step> steps = origin.checkSteps();
    if (workload.awaitsPython) {
        steps.push_back(beforeSolving(createHelperStep(sources, request.isOffline())));
    }
    if (workload.compilerStep) {
        steps.push_back(*workload.compilerStep);
    }
    if (target.installsMiniforge) {
        steps.push_back(installMiniforgeStep(target.condaRoot, sources.miniforge));
    }
    if (target.isHalfMade) {
        steps.push_back(clearHalfMadeStep(target.prefix));
    }
    if (workload.needsVcRuntime) {
        steps.push_back(installVcRuntimeStep(origin.vcRuntime(sources)));
    }
    append(steps, origin.installSteps(request, choice, target, catalog));
    append(steps, environmentToolkitSteps(workload.toolkit, sources, request.isOffline()));
    if (request.workload.trustsModelFiles) {
        steps.push_back(trustModelFilesStep());
    }
    if (choice.build().computesOn != Accelerator::Kind::Cpu) {
        steps.push_back(guardTorchStep());
    }
    if (request.integrations.keepMirrors) {
        steps.push_back(keepMirrorsStep(sources));
    }
    steps.push_back(verifyNewStep(real, record));
    if (choice.build().accelerator.isRocm() && hardwareOf(real, catalog, request.torch.gpu).hasOtherAmdGpu) {
        steps.push_back(chooseRadeonStep(real));
    }
    // The shortcut comes at once, unless its kernel must wait for ipykernel.
    const bool hasKernel = request.integrations.kernel;
    const Step registration =
        registerStep(request.target.allUsers ? Audience::Everyone : Audience::ThisUser, hasKernel);
    if (!hasKernel) {
        steps.push_back(registration);
    }
    append(steps, systemToolkitSteps(workload.toolkit, sources));
    const std::vector<Step> additions =
        workloadSteps(workload, origin.wheelRequest(choice), workload.requirements, request.isOffline());
    std::ranges::transform(additions, std::back_inserter(steps), afterTorch);
    if (!additions.empty() || !request.workload.projects.isEmpty()) {
        steps.push_back(afterTorch(
            checkProjectStep(projectToCheck(request, workload), workload.project.companions.fitted, real, true)));
    }
    if (workload.toolkit) {
        steps.push_back(verifyToolkitStep());
    }
    if (hasKernel) {
        steps.push_back(registration);
    }
    if (request.target.allUsers) {
        steps.push_back(shareStep());
    }
    if (target.addsEnvsFolder) {
        steps.push_back(addEnvsFolderStep(target.condaRoot, QFileInfo(target.prefix).path()));
    }
    return {steps,
            {target.prefix, target.kind},
            target.cacheFolder,
            std::bind_front(&NewEnvironment::open, target.prefix, record),
            {.build = choice.build(),
             .failedPackages = workload.project.unavailable,
             .cacheFolder = target.cacheFolder,
             .fallback = fallbackFor(choice.build(), choice.facts.machine, request, catalog)},
            {request.installer, !request.target.allUsers}};
}

Proposal proposeNew(const Request& request, const BuildChoice& choice, const Target& target, const MachineProfile& real,
                    const Catalog& catalog) {
    if (!choice.available.recommendation.build) {
        return proposeWithoutBuild(choice.available, target);
    }
    const auto& toolkit = choice.workload.toolkit;
    Proposal proposal{
        .plan = std::make_shared<Plan>(planNewEnvironment(request, choice, target, real, catalog)),
        .notes = choice.available.recommendation.notes,
        .target = target,
        .available = choice.available,
        .requirements = QStringList{choice.workload.numpy} + choice.workload.requirements,
        .manualCommands = choice.origin->manualCommands(request, choice.facts, choice.build(), target, catalog),
        .downloadBytes = choice.origin->downloadBytes(choice.available) + (toolkit ? toolkit->estimatedBytes() : 0)};
    describeWorkload(proposal, choice.workload, choice.build(),
                     choice.origin->usesConda() ? PlannedPackage::From::Conda : PlannedPackage::From::Index);
    proposal.diskBytes = estimatedDiskBytes(proposal.downloadBytes, choice.available.files(), target);
    proposal.obstacle = checkNewCanStart(choice, target, proposal.diskBytes, catalog);
    return proposal;
}

} // namespace torchsetup
