#include "operations/environment/plan_change.h"

#include "base/try.h"
#include "environment/paths.h"
#include "operations/environment/plan_environment.h"
#include "operations/environment/project_files_first.h"
#include "operations/facts/estimates.h"
#include "operations/facts/learning.h"
#include "operations/workload/listing.h"
#include "plan/existing_environment.h"
#include "steps/project_steps.h"
#include "steps/repair_steps.h"
#include "steps/verify_steps.h"

namespace torchsetup {
namespace {

bool hasToolkit(const ToolkitPlan& toolkit, const ChangeFacts& change) {
    const auto& there = change.state.toolkit;
    return there && there->cuda == toolkit.release.cuda && there->isSystem == toolkit.isSystem &&
           (there->hasCudnn || !toolkit.withCudnn) && !toolkit.visualStudioIntegration &&
           !change.health.verification.hasCause("toolkit-unusable") &&
           (!toolkit.compiler || change.state.hasCompilerScript);
}

SitePackages siteOf(const ChangeFacts& change) {
    return SitePackages(change.health.verification.inventory.distributions);
}

// Without the folders and the Toolkit that the environment has.
Workload missingWorkload(const ChangeFacts& change) {
    Workload missing = change.workload;
    std::erase_if(missing.folders,
                  [&](const FolderPackage& each) { return !mustBeInstalled(each, missing, siteOf(change)); });
    if (missing.toolkit && hasToolkit(*missing.toolkit, change)) {
        missing.toolkit.reset();
    }
    missing.needsVcRuntime = missing.needsVcRuntime && hostOs == Os::Windows;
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

std::vector<Step> mendingSteps(const Request& request, const ChangeFacts& change, const Workload& missing,
                               bool hasExtras) {
    std::vector<Step> steps = unpackSteps(change, hasExtras);
    if (!steps.empty() || hasExtras || (missing.toolkit && !missing.toolkit->isSystem)) {
        steps.insert(steps.begin(), downloadChangesStep(missing.toolkit, request.isOffline()));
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
    return steps;
}

std::vector<Step> verificationSteps(const ChangeFacts& change, const MachineProfile& real) {
    std::vector<Step> steps{verifyChangeStep(real, change.asked)};
    // Where torch is broken, a working one comes first.
    if (!change.workload.companions.moving.isEmpty() && change.health.verification.ok()) {
        const Needs& needs = change.workload.packages.needs;
        steps.back().stageFiles = requireStaged((needs.reinstalls & needs.fromMakers).values());
    }
    if (!change.modulesToKeepWorking.isEmpty()) {
        std::optional<Suggestion> wayRound;
        if (const QString release = change.build.release.text(); change.bringsOtherTorch()) {
            wayRound = {Text::tr("Use PyTorch %1 anyway.").arg(release), "torch", release};
        }
        steps.push_back(checkOthersStep(change.modulesToKeepWorking, wayRound));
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
    const Workload missing = missingWorkload(change);
    const QStringList lacking = lackingRequirements(missing, siteOf(change));
    EnvironmentWork work{.target = target,
                         .state = change.state,
                         .build = change.build,
                         .workload = missing,
                         .lacking = lacking,
                         .checks = origin.checkSteps(),
                         .torchSteps = mendingSteps(request, change, missing, !lacking.isEmpty()),
                         .verification = verificationSteps(change, real),
                         .vcRuntime = origin.vcRuntime(change.facts.sources),
                         .guessesVcRuntime = change.triesVcRuntime,
                         .bringsTorch = !change.wheels.empty(),
                         .choosesRadeon = change.choosesRadeon,
                         .addsShortcut =
                             goal == ChangeGoal::Install && (!change.wheels.empty() || change.state.lacksShortcut)};
    if (!change.oldGpuLibraries.isEmpty()) {
        work.cleanUp = {removeOrphansStep(change.oldGpuLibraries, change.health.verification.inventory.distributions)};
    }
    Plan plan = planEnvironment(request, work, real);
    plan.environment = change.health.environment;
    plan.openTransaction =
        std::bind_front(&ExistingEnvironment::open, change.health, recordOfChoices(change), request.series);
    plan.known.health = change.health;
    plan.known.health->project.hasFailedPackages = !plan.known.failedPackages.empty();
    plan.known.fallback = change.fallback;
    plan.known.choices = change.facts.choices;
    plan.installer.proof = Store::Proof::Hash; // a repair must never link a damaged library back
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
                      .requirements = lackingRequirements(missing, siteOf(change)),
                      .manualCommands = origin.manualCommands(request, change.facts, change.build, target, catalog),
                      .downloadBytes = missing.toolkit ? missing.toolkit->estimatedBytes() : 0};
    describeWorkload(proposal, missing, change.build, PlannedPackage::From::Index);
    const std::vector<RemoteFile> files = proposal.available.files();
    if (!files.empty()) {
        proposal.downloadBytes += origin.downloadBytes(proposal.available);
    }
    proposal.downloadBytes += bytesOfPackages(missing, proposal.available, siteOf(change));
    proposal.diskBytes = estimatedDiskBytes(proposal.downloadBytes, files, target);
    if (const bool addsToolkit = missing.toolkit && !missing.toolkit->isSystem; addsToolkit || !change.wheels.empty()) {
        proposal.canStart = checkPathLengths(
            target.prefix, target.cacheFolder,
            {change.build.release, addsToolkit ? CondaUse::Toolkit : CondaUse::None, change.build.accelerator.isRocm()},
            catalog.packages.longestPaths);
    }
    return withProjectFilesFirst(proposal, change.facts);
}

Proposal proposeRollBack(const HealthCheck& health, const Target& target) {
    return {.plan = std::make_shared<Plan>(Plan{{rollBackStep(target.prefix)}}),
            .target = target,
            .available = {{.build = Failed(errorOf(health.verification))}},
            .health = health};
}

namespace {

// A nightly build is followed by a later one, until its release is out.
bool staysOnNightly(const QString& torch, const Catalog& catalog) {
    return torch.contains(".dev") && std::ranges::none_of(catalog.builds, [&](const CatalogBuild& build) {
               return !build.isNightly() && build.release >= leadingRelease(torch);
           });
}

Result<Proposal> proposeInPlace(const Request& typed, const Machines& machines, ChangeScope scope,
                                const Context& context) {
    auto request = withIdentifiedGpu(typed, machines.chosenFor, context.catalog);
    TRY(request);
    const auto health = checkEnvironment(request->target, machines.real, request->torch, context);
    TRY(health);
    if (scope.upgrades && !request->torch.torch &&
        staysOnNightly(health->verification.inventory.versionOf("torch"), context.catalog)) {
        request->torch.nightly = true;
    }
    const QString prefix = health->environment.prefix;
    const Target target{
        .prefix = prefix, .kind = health->environment.kind, .exists = true, .cacheFolder = cacheFolderFor(prefix)};
    if (wasInterrupted(*health)) {
        return proposeRollBack(*health, target);
    }
    const Origin origin;
    const auto change = scope.upgrades && !health->verification.ok()
                            ? needsRepairFirst(health->verification)
                            : observeChange(*request, *health, machines.chosenFor, origin, scope, context);
    rememberCheck(change ? change->health : *health,
                  change && change->facts.reception.placements.empty() ? change->facts.choices.project : QString());
    if (!change) {
        return Proposal{.canStart = failureOf(change), .target = target, .health = *health};
    }
    return proposeChange(*request, *change, origin, target, machines.real, ChangeGoal::Repair, context.catalog);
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
        proposal->canStart = suggesting(
            cannotBeMet("companion-unavailable",
                        Text::tr("PyTorch was not upgraded, since one of your packages could not follow it.") +
                            Text::gap() + stranded->message,
                        {}),
            {Text::tr("Use PyTorch %1 anyway.").arg(release), "torch", release});
        proposal->notes.erase(stranded);
    }
    return proposal;
}

Failed needsRepairFirst(const Verification& verification) {
    const Error error = errorOf(verification);
    return fail("needs-repair",
                Text::tr("PyTorch does not work in this environment, so nothing was changed.") + Text::gap() +
                    error.message,
                Text::tr("Run Repair first."), error.detail);
}

Operation repairOperation(const Request& request, const Machines& machines) {
    return {.propose = [request, machines](const Outcome&, const Context& context) {
        return proposeRepair(request, machines, context);
    }};
}

} // namespace torchsetup
