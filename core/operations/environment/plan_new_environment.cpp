#include "operations/environment/plan_new_environment.h"

#include "base/files.h"
#include "base/try.h"
#include "operations/facts/estimates.h"

#include "operations/environment/fallback.h"
#include "operations/environment/plan_environment.h"
#include "operations/environment/project_files_first.h"
#include "operations/workload/listing.h"
#include "operations/workload/solved_offers.h"
#include "operations/workload/workload_solver.h"
#include "plan/new_environment.h"
#include "steps/verify_steps.h"

namespace torchsetup {
namespace {

Result<> checkNewCanStart(const BuildChoice& choice, const Target& target, qint64 diskBytes, const Catalog& catalog) {
    CondaUse conda = target.kind == EnvironmentKind::Conda ? CondaUse::Python : CondaUse::None;
    if (choice.origin.usesConda()) {
        conda = CondaUse::Torch;
    } else if (choice.workload.toolkit && !choice.workload.toolkit->isSystem) {
        conda = CondaUse::Toolkit;
    }
    TRY(checkPathLengths(target.prefix, target.cacheFolder,
                         {choice.build().release, conda, choice.build().accelerator.isRocm()},
                         catalog.packages.longestPaths));
    TRY(checkTarget(target, diskBytes));
    if (choice.available.wheels.empty() && !choice.origin.usesConda()) {
        return choice.available.whyNoWheels();
    }
    return {};
}

} // namespace

Result<BuildChoice> chooseBuild(const Request& request, const MachineProfile& machine, const Origin& origin,
                                const Target& target, const std::optional<BasePython>& base,
                                WorkloadSolver::Purpose purpose, const Context& context) {
    BuildInputs inputs = origin.inputsFor(request, false);
    // A venv has the version of its Python.
    if (base) {
        inputs.filter.python = base->version.firstTwoParts();
    }
    const auto facts = observe(request, inputs, machine, context);
    TRY(facts);
    BuildChoice choice{originForFiles(origin, *facts), *facts, base};
    const auto available = choice.origin.findBuildForNew(*facts, context);
    TRY(available);
    choice.available = *available;
    if (!available->recommendation.build) {
        keepSolvedOffers(choice, request, target, purpose, context);
        return choice;
    }
    Result<Workload> workload = cannotBeMet("needs-conda", Text::tr("conda packages cannot go into a venv."),
                                            Text::tr("Choose a conda environment."));
    if (target.kind == EnvironmentKind::Conda || (!choice.origin.usesConda() && facts->condaFiles().empty())) {
        workload = solveForNew(choice, request, target, purpose, context);
    }
    if (!workload && workload.error().kind == Failure::CannotBeMet) {
        choice.available.recommendation.alternatives.clear(); // no other build would mend that
        choice.available = blocked(choice.available, workload.error());
        return choice;
    }
    TRY(workload);
    choice.workload = *workload;
    // They were not tried with the project's packages.
    if (!request.workload.projects.isEmpty()) {
        choice.available.recommendation.alternatives.clear();
    }
    auto& notes = choice.available.recommendation.notes;
    notes.insert(notes.end(), workload->notes.begin(), workload->notes.end());
    std::ranges::copy(warningsBeforeDownload(machine, context.catalog), std::back_inserter(notes));
    return choice;
}

Plan planNewEnvironment(const Request& request, const BuildChoice& choice, const Target& target,
                        const MachineProfile& real, const Catalog& catalog) {
    const Origin& origin = choice.origin;
    const Build& build = choice.build();
    const EnvironmentRecord record{.cpuWasChosen = isCpuByChoice(request.torch, build, choice.facts.machine, catalog),
                                   .onlyGpu = request.torch.gpu,
                                   .isFromBundle = !request.bundleFolder().isEmpty()};
    const EnvironmentWork work{.target = target,
                               .build = build,
                               .workload = choice.workload,
                               .lacking = lackingRequirements(choice.workload, SitePackages()),
                               .checks = origin.checkSteps(),
                               .torchSteps = origin.installSteps(request, choice, target, catalog),
                               .verification = {verifyNewStep(real, record)},
                               .vcRuntime = origin.vcRuntime(choice.facts.sources),
                               .bringsTorch = true,
                               .choosesRadeon = build.accelerator.isRocm() &&
                                                hardwareOf(real, catalog, request.torch.gpu).hasOtherAmdGpu,
                               .addsShortcut = true};
    Plan plan = planEnvironment(request, work, real);
    plan.openTransaction = std::bind_front(&NewEnvironment::open, target.prefix, record);
    plan.known.fallback = fallbackFor(build, choice.facts.machine, request, catalog);
    plan.known.choices = choice.facts.choices;
    return plan;
}

Proposal proposeNew(const Request& request, const BuildChoice& choice, const Target& target, const MachineProfile& real,
                    const Catalog& catalog) {
    if (!choice.available.recommendation.build) {
        Proposal refused = proposeWithoutBuild(choice.available, target);
        refused.project = choice.facts.project;
        return refused;
    }
    const auto& toolkit = choice.workload.toolkit;
    Proposal proposal{
        .plan = std::make_shared<Plan>(planNewEnvironment(request, choice, target, real, catalog)),
        .notes = choice.available.recommendation.notes,
        .target = target,
        .available = choice.available,
        .requirements = QStringList{choice.workload.numpy.text()} + textsOf(choice.workload.requirements),
        .manualCommands = choice.origin.manualCommands(request, choice.facts, choice.build(), target, catalog),
        .downloadBytes = choice.origin.downloadBytes(choice.available) + (toolkit ? toolkit->estimatedBytes() : 0)};
    describeWorkload(proposal, choice.workload, choice.build(),
                     choice.origin.usesConda() ? PlannedPackage::From::Conda : PlannedPackage::From::Index);
    proposal.downloadBytes += bytesOfPackages(choice.workload, choice.available, SitePackages());
    proposal.diskBytes = estimatedDiskBytes(proposal.downloadBytes, choice.available.files(), target);
    proposal.canStart = checkNewCanStart(choice, target, proposal.diskBytes, catalog);
    return withProjectFilesFirst(proposal, choice.facts);
}

} // namespace torchsetup
