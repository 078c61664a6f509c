#include "operations/facts/change_facts.h"

#include "base/try.h"
#include "environment/integration/guard.h"
#include "environment/integration/mirror_settings.h"
#include "environment/integration/registration.h"
#include "environment/inventory/gpu_libraries.h"
#include "environment/paths.h"
#include "environment/python/own_runtime.h"

#include "doctor/at_risk.h"
#include "operations/environment/fallback.h"
#include "operations/environment/upgrade_limits.h"
#include "operations/workload/workload_solver.h"
#include "project/preferences.h"
#include "project/removals.h"
#include "steps/project_steps.h"

#include <QFile>

namespace torchsetup {
namespace {

EnvironmentState stateOf(const QString& prefix) {
    const auto registration = Registration::of(prefix);
    const bool isForEveryone = registration && registration->audience == Audience::Everyone;
    return {.record = readRecord(prefix).value_or(EnvironmentRecord()),
            .toolkit = readToolkitRecord(prefix),
            .hasCompilerScript = QFile::exists(ownFolderIn(prefix) + "/compiler.cmd"),
            .isGuarded = isGuarded(prefix),
            .hasKeptMirrors = hasKeptMirrors(prefix),
            .hasKernel = registration && QFile::exists(registration->kernelFolder()),
            .trustsModelFiles = trustsModelFiles(prefix),
            .lacksShortcut = registration && !QFile::exists(registration->shortcut()),
            .isForEveryone = isForEveryone,
            .isShared = isForEveryone && QFile::exists(sharedProgramFolder() + '/' + executableName("torch-setup"))};
}

WheelName nameOfWheel(const RemoteFile& wheel) {
    return WheelName::parse(wheel.name).value_or(WheelName());
}

bool staysInstalled(const WheelName& wheel, const Verification& verification) {
    const Inventory& inventory = verification.inventory;
    const Distribution* present = inventory.find(wheel.project);
    return (wheel.project != "torch" || verification.ok()) && present != nullptr && present->isFromPip &&
           present->version == wheel.version && !inventory.damagedFiles.contains(wheel.project) &&
           !inventory.condaHas(wheel.project);
}

// An older torch is right where the card, the driver or the user calls for it, but not where only the sources do.
Result<> checkNoNeedlessDowngrade(const ChangeFacts& change, const Build& chosen, const BuildFilter& filter,
                                  const Catalog& catalog) {
    const QString version = change.health.verification.inventory.versionOf("torch");
    const auto installed = leadingRelease(version);
    const BuildFilter asked = change.facts.fitWithin(change.facts.filter, catalog).pinned();
    if (!installed || chosen.release >= *installed || asked.torch || !asked.allows(*installed) ||
        version.contains(".dev")) {
        return {};
    }
    // Of a release that is not known, nothing shows that it cannot work here.
    const auto fitting =
        resolve(change.facts.machine, catalog, change.facts.fitWithin(filter, catalog).preferred()).build;
    if (std::ranges::count(catalog.builds, *installed, &CatalogBuild::release) > 0 && fitting &&
        fitting->release < *installed) {
        return {};
    }
    return suggesting(
        cannotBeMet(
            codes::sourcesLag,
            Text::tr("This environment has torch %1, and the newest that suits it on the sources is %2. They may "
                     "be behind, so nothing is changed.")
                .arg(version, chosen.release.text()),
            Text::tr("Choose another source, or try again in a few days.")),
        {Text::tr("Go back to %1.").arg(chosen.title()), "torch", chosen.release.text()});
}

// Under the first of the remedy's filters that can be met.
Result<AvailableBuild> findNewBuild(ChangeFacts& change, const Origin& origin, bool isOffline, const Context& context) {
    if (!isOffline) {
        readPagesOfLikelyBuilds(change.facts, change.remedy.newBuild.back(), context);
    }
    Result<AvailableBuild> available;
    for (BuildFilter filter : change.remedy.newBuild) {
        // What the user chose at the install still holds.
        if (!filter.accelerator && change.state.record.cpuWasChosen) {
            filter.accelerator = Accelerator::cpu();
        }
        filter.gpu = filter.gpu ? filter.gpu : change.state.record.onlyGpu;
        available = origin.findBuild(change.facts, filter, context);
        TRY(available);
        if (const auto& build = available->recommendation.build) {
            TRY(checkNoNeedlessDowngrade(change, *build, filter, context.catalog));
            break;
        }
    }
    TRY(available->recommendation.build);
    if (available->wheels.empty()) {
        return available->whyNoWheels();
    }
    return available;
}

ChangeFacts withNewBuild(ChangeFacts change, const AvailableBuild& available, const Catalog& catalog) {
    const Verification& verification = change.health.verification;
    change.notes = available.recommendation.notes;
    change.reason = available.recommendation.reason;
    change.build = *available.recommendation.build;
    change.libraries = available.libraries;
    if (isCpuByChoice(change.asked, change.build, change.facts.machine, catalog)) {
        change.asked.accelerator = Accelerator::cpu();
    }
    std::ranges::copy_if(available.wheels, std::back_inserter(change.wheels),
                         [&](const RemoteFile& wheel) { return !staysInstalled(nameOfWheel(wheel), verification); });
    const bool numpyIsSettled = !change.remedy.requirements.isEmpty() && change.build.numpyBound.isEmpty();
    if (!numpyIsSettled && (!change.wheels.empty() || !verification.ok())) {
        change.remedy.requirements << "numpy" + change.build.numpyBound;
    }
    return change;
}

// The installed build stays where nothing newer fits.
Result<> lookForUpgrade(ChangeFacts& change, const Origin& origin, bool isOffline, const Context& context) {
    const UpgradeLimits limits(change.health.verification.inventory, projectOf(change.health.environment.prefix),
                               change.facts, context.catalog);
    change.remedy = {.newBuild = {limits.filter()}};
    const auto available = findNewBuild(change, origin, isOffline, context);
    const bool isChosen = change.asked.torch || change.asked.accelerator;
    if (!available && (isChosen || available.error().kind != Failure::CannotBeMet)) {
        return failureOf(available);
    }
    if (available && (isChosen || limits.isNewer(*available->recommendation.build))) {
        TRY(limits.check(*available->recommendation.build));
        change = withNewBuild(change, *available, context.catalog);
    } else if (available) {
        std::ranges::copy_if(available->recommendation.notes, std::back_inserter(change.notes), [](const Note& note) {
            return note.code == "driver-update-unlocks" || note.code == "newest-unavailable";
        });
    } else if (limits.knowsNewer()) {
        change.notes.push_back({"held-back", Note::Level::Info, available.error().message});
    }
    std::ranges::copy(limits.notesFor(change.build), std::back_inserter(change.notes));
    return {};
}

Result<std::vector<RemoteFile>> findSameBuild(const ChangeFacts& change, const Build& parts, bool hasOwnSources,
                                              const Context& context) {
    const SourceList& all = change.facts.sources;
    // A build with no local tag came from PyPI.
    const bool isFromPypi =
        !change.health.verification.inventory.versionOf("torch").contains('+') && !hasOwnSources && !all.pypi.empty();
    std::vector<Source> sources = isFromPypi ? all.pypi : all.ofBuilds();
    for (Source& source : sources) {
        source.hasTrustedHashes = source.hasTrustedHashes || isFromPypi;
    }
    WheelFinder finder(sources, all.pypi, context.catalog);
    FoundWheels found = finder.find(parts, context.task);
    while (found.files.size() < parts.packages.size() && finder.listings().waitForLateSources()) {
        found = finder.find(parts, context.task);
    }
    if (context.task.isCancelled()) {
        return cancelled();
    }
    if (found.status == FoundWheels::Status::Unreachable ||
        (found.files.empty() && finder.listings().findFault(context.task))) {
        return noSourceReached(finder.listings().errors());
    }
    if (found.files.empty()) {
        return noSourceHas(found.missingWheel.isEmpty() ? parts.pins().join(", ") : found.missingWheel, parts.python);
    }
    std::erase_if(found.files, [&](const RemoteFile& wheel) {
        const WheelName name = nameOfWheel(wheel);
        return parts.versionOf(name.project).isEmpty() && staysInstalled(name, change.health.verification);
    });
    return found.files;
}

// Adds the GPU libraries that a repair puts back, and leaves out all that are installed and intact.
void settleLibraries(ChangeFacts& change, const Context& context) {
    if (change.remedy.newBuild.empty()) {
        std::vector<Requirement> needs;
        for (const QString& text : change.remedy.missing + change.remedy.reinstalls) {
            if (const auto need = Requirement::parse(text)) {
                needs.push_back(*need);
            }
        }
        change.libraries = findLibraries(needs, change.build, change.facts.sources, context);
    }
    const auto stays = [&](const RemoteFile& file) {
        return staysInstalled(nameOfWheel(file), change.health.verification);
    };
    std::erase_if(change.libraries.files, stays);
    std::ranges::remove_copy_if(std::exchange(change.libraries.ofOwnIndex, {}), std::back_inserter(change.wheels),
                                stays);
    for (const RemoteFile& wheel : change.wheels) {
        const auto isIt = [&](const QString& text) { return nameOfRequirement(text) == nameOfWheel(wheel).project; };
        change.remedy.reinstalls.removeIf(isIt);
        change.remedy.missing.removeIf(isIt);
    }
}

// The project's pins and, where the installed torch lacks a part that is needed, only the releases that have it.
BuildFilter filterForChange(const Facts& facts, const HealthCheck& health, ChangeScope scope, const Catalog& catalog) {
    BuildFilter pinned = facts.fitWithin(facts.filter, catalog).pinned();
    if (facts.keepsTorch) {
        pinned.releases.reset();
    }
    if (scope.keepsTorch || pinned.torch || pinned.nightly || facts.choices.torchWasChosen) {
        return pinned;
    }
    const Inventory& inventory = health.verification.inventory;
    QMap<QString, QString> listed;
    for (const QString& name : facts.project.names()) {
        const QString pin = facts.project.rangeOf(name).pinned();
        listed.insert(name, pin.isEmpty() ? inventory.versionOf(name) : pin);
    }
    std::vector<Removal> needed;
    std::ranges::transform(findRemovalUses(facts.project.source, listed, catalog.projects), std::back_inserter(needed),
                           &RemovalUse::removal);
    for (const Cause& cause : health.project.causes) {
        if (const Removal* removal = catalog.projects.findRemoval(cause.code)) {
            needed.push_back(*removal);
        }
    }
    Preferences preferences(facts.machine, catalog, pinned);
    for (const Removal& removal : needed) {
        if (leadingRelease(inventory.versionOf("torch")) >= removal.from) {
            preferences.releases([&](const CatalogBuild& build) { return build.release < removal.from; });
        }
    }
    return preferences.best();
}

Mending mendingOf(const ChangeFacts& change) {
    const Remedy& remedy = change.remedy;
    Mending mending;
    std::ranges::transform(remedy.requirements + remedy.missing, std::back_inserter(mending.essentials),
                           checkedRequirement);
    std::ranges::transform(remedy.reinstalls, std::back_inserter(mending.reinstalls), nameOfRequirement);
    std::ranges::transform(change.health.project.unmet, std::back_inserter(mending.unmetOfProject), checkedRequirement);
    return mending;
}

// What a change could break is tried before and after it. Where the user has chosen the torch, or must get one that
// works, the change stays in any case, so those packages are named first.
void protectOtherPackages(ChangeFacts& change, const Catalog& catalog) {
    const Verification& verification = change.health.verification;
    const auto& resolution = change.workload.packages.resolution;
    QSet<QString> replaced;
    for (const PlannedPackage& package : change.workload.listed) {
        if (!package.replaces.isEmpty() && package.replaces != package.version) {
            replaced << package.name;
        }
    }
    const bool replacesTorch = change.bringsOtherTorch() && verification.inventory.find("torch") != nullptr;
    if (replacesTorch) {
        replaced << "torch";
    }
    QMap<QString, QStringList> atRisk = modulesAtRisk(verification.inventory.distributions, replaced, catalog);
    atRisk.removeIf([&](const auto& entry) { return resolution && resolution->broken.contains(entry.key()); });
    const bool isTorchChosen = replacesTorch && (change.asked.torch || change.asked.accelerator);
    if (verification.ok() && !isTorchChosen) {
        for (const QStringList& modules : std::as_const(atRisk)) {
            change.modulesToKeepWorking << modules;
        }
    } else if (replacesTorch && !atRisk.isEmpty()) {
        change.notes.push_back({"may-break-installed", Note::Level::Warning,
                                Text::tr("These packages were installed for the present torch, and may stop working "
                                         "with another: %1")
                                    .arg(atRisk.keys().join(", "))});
    }
}

// A missing file can look like any loading error, so the runtime is suspected only once all files are there.
bool suspectsVcRuntime(const Verification& verification) {
    return verification.callsFor("vc-runtime") && !verification.inventory.hasProvenFault();
}

// An old Anaconda's copy hides the system's, which Microsoft's installer alone therefore cannot mend.
void examineVcRuntime(ChangeFacts& change, const Catalog& catalog) {
    const Verification& verification = change.health.verification;
    change.workload.needsVcRuntime = change.workload.needsVcRuntime && change.bringsOtherTorch();
    const bool willNeedNewer = change.bringsOtherTorch() && change.build.release >= catalog.vcRuntimeFromRelease;
    if (hostOs != Os::Windows || !(willNeedNewer || suspectsVcRuntime(verification))) {
        return;
    }
    change.outdatedRuntime = outdatedRuntimeFiles(change.health.environment, catalog);
    const bool isSystemsOld = change.facts.machine.system.value_or(SystemFacts()).vcRuntime < catalog.vcRuntimeNeeded;
    if (!change.outdatedRuntime.isEmpty()) {
        change.workload.needsVcRuntime = isSystemsOld;
    }
    change.triesVcRuntime =
        suspectsVcRuntime(verification) && (isSystemsOld || verification.hasCause("vc-runtime-missing"));
}

} // namespace

bool ChangeFacts::bringsOtherTorch() const {
    return build.versionOf("torch") != health.verification.inventory.versionOf("torch");
}

Result<ChangeFacts> observeChange(const Request& request, const HealthCheck& health, const MachineProfile& machine,
                                  const Origin& origin, ChangeScope scope, const Context& context) {
    const Catalog& catalog = context.catalog;
    const Inventory& inventory = health.verification.inventory;
    BuildInputs inputs = origin.inputsFor(request, true);
    if (inputs.filter.python && inventory.python && inputs.filter.python->firstTwoParts() != *inventory.python) {
        return cannotBeMet(
            "python-unsupported",
            Text::tr("This environment has Python %1, and that cannot be changed.").arg(inventory.python->text()),
            Text::tr("Make a new environment with Torch Setup."));
    }
    inputs.filter.python = inventory.python;
    inputs.installed = inventory.distributions;
    inputs.prefix = health.environment.prefix;
    inputs.sources.pipSettingsOf = health.environment.prefix;
    const auto facts = observe(request, inputs, machine, context);
    TRY(facts);
    const Origin installer = originForFiles(origin, *facts);
    if (installer.usesConda() || !facts->condaFiles().empty()) {
        return cannotBeMet(
            "not-into-existing",
            Text::tr("conda can install torch only into a new environment, since its changes could not be undone."),
            Text::tr("Choose a new folder or name, or let pip install it."));
    }
    const QString prefix = health.environment.prefix;
    ChangeFacts change{.health = health,
                       .state = stateOf(prefix),
                       .facts = *facts,
                       .asked = inputs.filter,
                       .build = installedBuild(inventory, catalog, hostOs),
                       .reason = Text::tr("It is the build that this environment has.")};
    // Only the first install of a project moves a torch that is there to the project's pin.
    change.facts.keepsTorch = inventory.find("torch") != nullptr && !scope.keepsTorch &&
                              (!scope.addsMissing || facts->isProjectOfEnvironment);
    if (scope.checksProject && health.verification.ok()) {
        const auto checked = checkProject(health.environment, health.verification,
                                          {request.workload.projects.isEmpty() ? nullptr : &facts->project}, context);
        TRY(checked);
        change.health.project = *checked;
    }
    change.remedy = chooseRemedy(health.verification, filterForChange(change.facts, change.health, scope, catalog),
                                 catalog, hostOs, scope.addsMissing);
    if (scope.upgrades) {
        TRY(lookForUpgrade(change, installer, request.isOffline(), context));
    } else if (change.remedy.sameBuild) {
        const auto wheels =
            findSameBuild(change, *change.remedy.sameBuild, !inputs.sources.torchSources().isEmpty(), context);
        TRY(wheels);
        change.wheels = *wheels;
    } else if (!change.remedy.newBuild.empty()) {
        const auto available = findNewBuild(change, installer, request.isOffline(), context);
        TRY(available);
        change = withNewBuild(change, *available, catalog);
    }
    settleLibraries(change, context);
    for (const RemoteFile& wheel : change.wheels) {
        change.build.pin(nameOfWheel(wheel).project, nameOfWheel(wheel).version);
    }
    const auto kind = QFile::exists(prefix + "/conda-meta") ? EnvironmentKind::Conda : EnvironmentKind::Venv;
    change.remedy.reinstalls += change.health.project.damaged;
    CompanionFacts& companions = change.facts.companions;
    companions.broken = change.health.project.brokenCompanions;
    if (!change.bringsOtherTorch()) {
        companions.moving.clear();
    } else {
        change.oldGpuLibraries = gpuLibrariesOfTorch(inventory.distributions, change.build.python, catalog.packages);
    }
    change.facts.keepsTorch = !change.bringsOtherTorch();
    const Target target{.prefix = prefix, .kind = kind, .exists = true, .cacheFolder = cacheFolderFor(prefix)};
    const auto workload =
        WorkloadSolver(request, change.facts, target, {}, WorkloadSolver::Purpose::Environment, context)
            .solve({{.build = change.build}, change.wheels, {}, change.libraries}, mendingOf(change));
    TRY(workload);
    change.workload = *workload;
    change.notes.insert(change.notes.end(), workload->notes.begin(), workload->notes.end());
    if (!change.wheels.empty()) {
        std::ranges::copy(warningsBeforeDownload(machine, catalog), std::back_inserter(change.notes));
    }
    examineVcRuntime(change, catalog);
    protectOtherPackages(change, catalog);
    const auto onlyGpu = request.torch.gpu ? request.torch.gpu : change.state.record.onlyGpu;
    change.choosesRadeon = change.build.accelerator.isRocm() &&
                           (health.verification.callsFor("choose-radeon") ||
                            (!change.wheels.empty() && hardwareOf(machine, catalog, onlyGpu).hasOtherAmdGpu));
    if (change.bringsOtherTorch()) {
        change.fallback = fallbackFor(change.build, machine, request, catalog);
    }
    return change;
}

} // namespace torchsetup
