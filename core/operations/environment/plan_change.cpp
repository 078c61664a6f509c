#include "operations/environment/plan_change.h"

#include "base/try.h"
#include "environment/paths.h"
#include "operations/facts/estimates.h"
#include "operations/facts/learning.h"
#include "plan/existing_environment.h"
#include "steps/integration_steps.h"
#include "steps/project_steps.h"
#include "steps/repair_steps.h"
#include "steps/system_steps.h"
#include "steps/toolkit_steps.h"
#include "steps/verify_steps.h"

namespace torchsetup {
namespace {

bool isInstalled(const QString& text, const ChangeFacts& change) {
    const Inventory& inventory = change.health.verification.inventory;
    const auto requirement = Requirement::parse(text);
    const auto version = requirement ? leadingRelease(inventory.versionOf(requirement->name)) : std::nullopt;
    return version && requirement->range.allows(*version) &&
           !change.workload.rules.reinstalls.contains(requirement->name);
}

// The requirements that are not met. Where all are, it is what the solver has found to add or replace for them.
QStringList lackingOf(const Workload& workload, const ChangeFacts& change) {
    QStringList lacking = workload.requirements;
    lacking.removeIf([&](const QString& text) { return isInstalled(text, change); });
    return lacking.isEmpty() && !workload.requirements.isEmpty() ? workload.changes : lacking;
}

bool hasToolkit(const ToolkitPlan& toolkit, const ChangeFacts& change) {
    const auto& there = change.state.toolkit;
    return there && there->cuda == toolkit.release.cuda && there->isSystem == toolkit.isSystem &&
           (there->hasCudnn || !toolkit.withCudnn) && !toolkit.visualStudioIntegration &&
           !change.health.verification.hasCause("toolkit-unusable") &&
           (!toolkit.compiler || change.state.hasCompilerScript);
}

// Without what the environment has. Requirements that are met stay, so that the others do not undo them.
Workload missingWorkload(const ChangeFacts& change) {
    const Verification& verification = change.health.verification;
    Workload missing = change.workload;
    if (missing.numpy != "numpy" + change.build.numpyBound) {
        missing.requirements.prepend(missing.numpy);
    }
    missing.requirements.removeIf(
        [&](const QString& text) { return text.contains("://") && isInstalled(text, change); });
    std::erase_if(missing.folders, [&](const FolderPackage& package) {
        const Distribution* installed = findInstalled(package, verification.inventory.distributions);
        const bool isCompiledForOldTorch = !package.needs.isEmpty() && !change.wheels.empty();
        return installed != nullptr && QFileInfo(installed->builtFrom()) == QFileInfo(package.folder) &&
               !isCompiledForOldTorch;
    });
    missing.buildTools.removeIf([&](const QString& text) { return isInstalled(text, change); });
    if (missing.toolkit && hasToolkit(*missing.toolkit, change)) {
        missing.toolkit.reset();
    }
    return missing;
}

QString replacementSummary(const WheelName& wheel, const QString& installed) {
    if (installed.isEmpty()) {
        return Text::tr("Install %1").arg(wheel.project + ' ' + wheel.version);
    }
    if (installed == wheel.version) {
        return Text::tr("Install %1 %2 again").arg(wheel.project, wheel.version);
    }
    return Text::tr("Replace %1 %2 with %3").arg(wheel.project, installed, wheel.version);
}

// Each unpacks the wheels that it names. The last also takes their dependencies, unless the extra packages' step does.
std::vector<Step> unpackSteps(const ChangeFacts& change, bool extrasFollow) {
    const Remedy& remedy = change.remedy;
    std::vector<std::pair<StepInfo, QStringList>> parts;
    for (const RemoteFile& file : change.wheels) {
        const WheelName wheel = WheelName::parse(file.name).value_or(WheelName());
        parts.push_back({{"replace-" + wheel.project,
                          replacementSummary(wheel, change.health.verification.inventory.versionOf(wheel.project))},
                         {wheel.project}});
    }
    if (!remedy.requirements.isEmpty() && remedy.requirements != QStringList{"numpy"}) {
        parts.push_back(
            {{"bound-numpy", Text::tr("Install a NumPy that suits torch (%1)").arg(remedy.requirements.join(' '))},
             {"numpy"}});
    } else if (!remedy.requirements.isEmpty() && parts.empty()) {
        parts.push_back({{"install-numpy", Text::tr("Install %1").arg("NumPy")}, {"numpy"}});
    }
    if (!remedy.missing.isEmpty()) {
        QStringList names;
        std::ranges::transform(remedy.missing, std::back_inserter(names), nameOfRequirement);
        parts.push_back({{"install-needs", Text::tr("Install what torch needs: %1").arg(names.join(", "))}, names});
    }
    if (!remedy.reinstalls.isEmpty()) {
        parts.push_back({{"reinstall", Text::tr("Install again from a wheel: %1").arg(remedy.reinstalls.join(", "))},
                         QStringList(remedy.reinstalls).replaceInStrings(QRegularExpression("==.*"), "")});
    }
    std::vector<Step> steps;
    for (const auto& [info, projects] : parts) {
        const bool takesTheRest = !extrasFollow && steps.size() + 1 == parts.size();
        steps.push_back(unpackDownloadedStep(info, takesTheRest ? std::nullopt : std::optional(projects)));
    }
    return steps;
}

std::vector<Step> stagingSteps(const Request& request, const ChangeFacts& change, const Workload& missing) {
    const SourceList& sources = change.facts.sources;
    const QStringList lacking = lackingOf(missing, change);
    // A build must find the new torch, git and its compilers, so then the other packages wait until those are staged.
    const bool waits =
        (!change.wheels.empty() || !missing.programs.isEmpty() || !missing.rules.build.identity.isEmpty()) &&
        std::ranges::count(missing.packages, PlannedPackage::From::Source, &PlannedPackage::from) > 0;
    const bool hasExtras = !lacking.isEmpty() && !waits;
    const WheelRequest wanted{sources, change.wheels, missing.numpy, missing.requirements, missing.rules};
    std::vector<Step> steps = unpackSteps(change, hasExtras);
    if (!steps.empty() || hasExtras || (missing.toolkit && !missing.toolkit->isSystem)) {
        WheelRequest first = wanted;
        first.requirements = hasExtras ? wanted.requirements : QStringList();
        steps.insert(steps.begin(), downloadChangesStep(first, change.remedy, missing.toolkit, request.isOffline()));
    }
    if (!change.outdatedRuntime.isEmpty()) {
        steps.insert(steps.begin(), setAsideRuntimeStep(change.outdatedRuntime));
    }
    if (change.remedy.demotesUserSite) {
        steps.push_back(preferEnvironmentStep(change.health.verification.inventory.sitePackages));
    }
    if (change.remedy.mendsPaths) {
        steps.push_back(mendPathsStep());
    }
    for (const QString& script : change.remedy.scriptsToRename) {
        steps.push_back(renameScriptStep(script));
    }
    append(steps, environmentToolkitSteps(missing.toolkit, sources, request.isOffline()));
    if (hasExtras) {
        steps.push_back(unpackDownloadedStep(extrasInfo(lacking), std::nullopt));
    }
    append(steps, workloadSteps(missing, wanted, waits ? lacking : QStringList(), request.isOffline()));
    if (!change.oldGpuLibraries.isEmpty()) {
        steps.push_back(removeOrphansStep(change.oldGpuLibraries, change.health.verification.inventory.distributions));
    }
    if (request.workload.trustsModelFiles && !change.state.trustsModelFiles) {
        steps.push_back(trustModelFilesStep());
    }
    // A guard that is there must follow the versions, or it would pull the old ones back.
    if (!change.wheels.empty() && (change.build.computesOn != Accelerator::Kind::Cpu || change.state.isGuarded)) {
        steps.push_back(guardTorchStep());
    }
    if (request.integrations.keepMirrors && !change.state.hasKeptMirrors) {
        steps.push_back(keepMirrorsStep(sources));
    }
    return steps;
}

bool buildsWithSystemToolkit(const Workload& missing) {
    return missing.toolkit && missing.toolkit->isSystem && missing.rules.build.toolkit;
}

std::vector<Step> finishingSteps(const Request& request, const ChangeFacts& change, const Workload& missing,
                                 ChangeGoal goal) {
    std::vector<Step> steps = systemToolkitSteps(missing.toolkit, change.facts.sources);
    if (buildsWithSystemToolkit(missing)) {
        steps.erase(steps.begin());
    }
    if (missing.toolkit) {
        steps.push_back(verifyToolkitStep());
    }
    const bool addsKernel = request.integrations.kernel && !change.state.hasKernel;
    if (addsKernel || (goal == ChangeGoal::Install && (!change.wheels.empty() || change.state.lacksShortcut))) {
        steps.push_back(registerStep(request.target.allUsers ? Audience::Everyone : Audience::ThisUser, addsKernel));
    }
    if (request.target.allUsers && (!change.state.isShared || !change.wheels.empty())) {
        steps.push_back(shareStep());
    }
    return steps;
}

// Nothing when the user has chosen neither the accelerator nor a card.
std::optional<EnvironmentRecord> recordOfChoices(const ChangeFacts& change) {
    if (!change.asked.accelerator && !change.asked.gpu) {
        return std::nullopt;
    }
    EnvironmentRecord record = change.state.record;
    record.isComplete = true;
    record.cpuWasChosen = change.asked.accelerator ? change.asked.wantsCpu() : record.cpuWasChosen;
    record.onlyGpu = change.asked.gpu ? change.asked.gpu : record.onlyGpu;
    return record;
}

} // namespace

Plan planChange(const Request& request, const ChangeFacts& change, const Origin& origin, const Target& target,
                const MachineProfile& real, ChangeGoal goal) {
    Plan plan{
        .environment = change.health.environment,
        .cacheFolder = target.cacheFolder,
        .known = {.health = change.health,
                  .build = change.build,
                  .failedPackages = change.workload.project.unavailable,
                  .cacheFolder = target.cacheFolder,
                  .fallback = change.fallback},
        // A repair must never link a damaged library back.
        .installer = {request.installer, !request.target.allUsers && !change.state.isForEveryone, Store::Proof::Hash}};
    const Workload missing = missingWorkload(change);
    const std::vector<Step> staging = stagingSteps(request, change, missing);
    const std::vector<Step> finishing = finishingSteps(request, change, missing, goal);
    const bool needsVcRuntime = hostOs == Os::Windows && missing.needsVcRuntime;
    if (staging.empty() && finishing.empty() && !needsVcRuntime && !change.triesVcRuntime && !missing.compilerStep &&
        !change.choosesRadeon) {
        return plan;
    }
    plan.steps = origin.checkSteps();
    if (missing.compilerStep) {
        plan.steps.push_back(*missing.compilerStep);
    }
    if (buildsWithSystemToolkit(missing)) {
        plan.steps.push_back(earlySystemToolkitStep(*missing.toolkit, change.facts.sources));
    }
    if (needsVcRuntime || change.triesVcRuntime) {
        plan.steps.push_back(installVcRuntimeStep(origin.vcRuntime(change.facts.sources)));
        // A guess that fails must not keep the other remedies from being tried.
        if (!needsVcRuntime && !staging.empty()) {
            plan.steps.back().onFailure = OnFailure::Warn;
        }
    }
    append(plan.steps, staging);
    plan.steps.push_back(verifyChangeStep(real, change.asked));
    const CompanionFacts& companions = missing.project.companions;
    // Where torch is broken, a working one comes first.
    if (!companions.moving.isEmpty() && change.health.verification.ok()) {
        plan.steps.back().stageFiles = requireStaged(missing.rules.reinstalls);
    }
    if (!request.workload.projects.isEmpty() || !lackingOf(missing, change).isEmpty() || !companions.fitted.isEmpty()) {
        plan.steps.push_back(checkProjectStep(projectToCheck(request, missing), companions.fitted, real, false));
    }
    if (change.choosesRadeon) {
        plan.steps.push_back(chooseRadeonStep(real));
    }
    append(plan.steps, finishing);
    plan.openTransaction = std::bind_front(&ExistingEnvironment::open, change.health, recordOfChoices(change));
    return plan;
}

Proposal proposeChange(const Request& request, const ChangeFacts& change, const Origin& origin, const Target& target,
                       const MachineProfile& real, ChangeGoal goal, const Catalog& catalog) {
    const Workload missing = missingWorkload(change);
    Proposal proposal{.plan = std::make_shared<Plan>(planChange(request, change, origin, target, real, goal)),
                      .notes = change.notes,
                      .target = target,
                      .available = {{.build = change.build, .reason = change.reason, .notes = change.notes},
                                    change.wheels,
                                    {},
                                    change.libraries},
                      .health = change.health,
                      .requirements = lackingOf(missing, change),
                      .manualCommands = origin.manualCommands(request, change.facts, change.build, target, catalog),
                      .downloadBytes = missing.toolkit ? missing.toolkit->estimatedBytes() : 0};
    describeWorkload(proposal, missing, change.build, PlannedPackage::From::Index);
    const std::vector<RemoteFile> files = proposal.available.files();
    if (!files.empty()) {
        proposal.downloadBytes += origin.downloadBytes(proposal.available);
    }
    proposal.diskBytes = estimatedDiskBytes(proposal.downloadBytes, files, target);
    if (const bool addsToolkit = missing.toolkit && !missing.toolkit->isSystem; addsToolkit || !change.wheels.empty()) {
        proposal.obstacle = checkPathLengths(
            target.prefix, target.cacheFolder,
            {change.build.release, addsToolkit ? CondaUse::Toolkit : CondaUse::None, change.build.accelerator.isRocm()},
            catalog.packages.longestPaths);
    }
    return proposal;
}

Proposal proposeRollBack(const HealthCheck& health, const Target& target) {
    return {.plan = std::make_shared<Plan>(Plan{{rollBackStep(target.prefix)}}),
            .target = target,
            .available = {{.build = Failed(errorOf(health.verification))}},
            .health = health};
}

namespace {

Result<Proposal> proposeInPlace(const Request& typed, const Machines& machines, ChangeScope scope,
                                const Context& context) {
    const auto request = withIdentifiedGpu(typed, machines.chosenFor, context.catalog);
    TRY(request);
    const auto health = checkEnvironment(request->target, machines.real, request->torch, context);
    TRY(health);
    const QString prefix = health->environment.prefix;
    const Target target{
        .prefix = prefix, .kind = health->environment.kind, .exists = true, .cacheFolder = cacheFolderFor(prefix)};
    if (wasInterrupted(*health)) {
        return proposeRollBack(*health, target);
    }
    const auto origin = std::make_shared<const Origin>();
    const auto change = scope.upgrades && !health->verification.ok()
                            ? needsRepairFirst(health->verification)
                            : observeChange(*request, *health, machines.chosenFor, origin, scope, context);
    rememberCheck(change ? change->health : *health, request->workload.projects);
    if (!change) {
        return Proposal{.obstacle = failureOf(change), .target = target, .health = *health};
    }
    return proposeChange(*request, *change, *origin, target, machines.real, ChangeGoal::Repair, context.catalog);
}

} // namespace

Result<Proposal> proposeRepair(const Request& request, const Machines& machines, const Context& context) {
    return proposeWithLearning(request, {machines.chosenFor}, context,
                               std::bind_front(proposeInPlace, request, machines, ChangeScope()));
}

Result<Proposal> proposeUpgrade(const Request& request, const Machines& machines, const Context& context) {
    auto proposal = proposeWithLearning(
        request, {machines.chosenFor}, context,
        std::bind_front(proposeInPlace, request, machines, ChangeScope{.checksProject = false, .upgrades = true}));
    TRY(proposal);
    const auto stranded = std::ranges::find(proposal->notes, "companion-unavailable", &Note::code);
    if (stranded != proposal->notes.end() && !request.torch.torch && proposal->build()) {
        const QString release = proposal->build()->release.text();
        proposal->obstacle = suggesting(
            cannotBeMet("companion-unavailable",
                        Text::tr("PyTorch was not upgraded, since one of your packages could not follow it.") + ' ' +
                            stranded->message,
                        {}),
            {Text::tr("Take PyTorch %1 all the same.").arg(release), "torch", release});
        proposal->notes.erase(stranded);
    }
    return proposal;
}

Failed needsRepairFirst(const Verification& verification) {
    const Error error = errorOf(verification);
    return fail("needs-repair",
                Text::tr("PyTorch does not work in this environment, so nothing was changed.") + ' ' + error.message,
                Text::tr("Run Repair first."), error.detail);
}

Operation repairOperation(const Request& request, const Machines& machines) {
    return {
        .propose = [request, machines](const Outcome&,
                                       const Context& context) { return proposeRepair(request, machines, context); },
        .projects = request.workload.projects};
}

} // namespace torchsetup
