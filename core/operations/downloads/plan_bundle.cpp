#include "operations/downloads/plan_bundle.h"

#include "base/try.h"
#include "bundle/media.h"
#include "catalog/learnt_builds.h"
#include "catalog/releases.h"
#include "environment/paths.h"
#include "fleet/shared_install.h"
#include "operations/downloads/plan_driver.h"
#include "operations/facts/estimates.h"
#include "operations/facts/learning.h"
#include "operations/facts/origin.h"
#include "operations/models/find_models.h"
#include "operations/upkeep/launch.h"
#include "operations/workload/project_notes.h"
#include "operations/workload/workload_solver.h"
#include "steps/bundle_steps.h"
#include "steps/model_steps.h"
#include "steps/python_steps.h"

#include <QStorageInfo>

namespace torchsetup {
namespace {

Result<BuildChoice> chooseForGroup(const Request& request, const MachineGroup& group, const Context& context) {
    const Origin pip;
    const auto facts = observe(request, pip.inputsFor(request, false), group.profile, context);
    TRY(facts);
    if (!facts->condaFiles().empty()) {
        return notForBundles();
    }
    const auto available = pip.findBuildForNew(*facts, context);
    TRY(available);
    TRY(available->recommendation.build);
    // As for a venv, so that it is known whether the system's Visual C++ runtime would do.
    const Target target{.kind = EnvironmentKind::Venv, .cacheFolder = usualCacheFolder()};
    BuildChoice choice{pip, *facts, {}, *available};
    choice.facts.turnedDown << toolkitGuess;
    auto workload = solveForNew(choice, request, target, WorkloadSolver::Purpose::Bundle, context);
    TRY(workload);
    std::erase_if(workload->notes,
                  [](const Note& note) { return note.code == "needs-compiler" || note.code == "needs-toolkit"; });
    for (Note& note : workload->notes) {
        if (note.code == "companion-built") {
            note.message = Text::tr("A bundle holds only wheels, and these have none: %1.")
                               .arg(workload->builtCompanions.join(", "));
        }
    }
    if (choice.available.wheels.empty()) {
        return choice.available.whyNoWheels();
    }
    choice.workload = *workload;
    return choice;
}

Result<QStringList> windowsProgramFor(const std::vector<NamedMachine>& machines, const QString& folder) {
    if (std::ranges::none_of(machines,
                             [](const NamedMachine& machine) { return machine.profile.targetOs() == Os::Windows; })) {
        return {};
    }
    return programFilesIn(folder);
}

// The machines as they will be with their drivers, and the drivers that they need.
std::pair<std::vector<NamedMachine>, std::vector<BundledDriverNeed>> withBundledDrivers(const BundleRequest& bundle,
                                                                                        const Catalog& catalog) {
    std::vector<NamedMachine> machines = bundle.machines;
    std::vector<BundledDriverNeed> drivers;
    for (NamedMachine& machine : machines) {
        const DriverNeed need = driverNeedOf(machine.profile, catalog, bundle.request.torch);
        if (getsNewDriver(bundle.request, machine.profile, need)) {
            drivers.push_back({machine, need});
            machine.profile = withNewDriver(machine.profile, catalog);
        }
    }
    return {machines, drivers};
}

// The steps that add the chosen models and the project's code, which are the same for every computer.
Result<std::vector<Step>> projectStepsOfBundle(const BundleRequest& bundle, const BundleSettings& settings,
                                               const BuildChoice& choice, Proposal& proposal, Manifest& manifest,
                                               const Context& context) {
    ModelReader reader{.variables = userVariables()};
    std::ranges::for_each(choice.workload.listed, [&](const PlannedPackage& each) { reader.packages << each.name; });
    const auto found = findModels(bundle.request, choice.facts.project.source.models, reader, context);
    TRY(found);
    proposal.project = choice.facts.project;
    proposal.models = found->listed;
    proposal.canStart = found->verdict;
    manifest.models = found->chosen;
    std::vector<Step> steps;
    for (const Model& model : found->chosen) {
        TRY(checkFat32(model.files, QStorageInfo(nearestExistingFolder(settings.folder)).fileSystemType()));
        Step& step = steps.emplace_back(fetchModelStep(
            model, {ModelCaches::in(settings.folder + "/models"), ModelCaches::of(reader.variables, {}), false}));
        step.phase = Phase::Stage;
        step.onFailure = OnFailure::Abort;
    }
    const QString project = choice.facts.reception.paths.value(0);
    if (bundle.holdsCode && !project.isEmpty()) {
        const auto code = ProjectCode::of(project, settings.folder);
        TRY(code);
        manifest.project =
            bundlePathOfProject(code->isLoneFile ? QFileInfo(project).completeBaseName()
                                                 : QFileInfo(folderOfProject(choice.facts.choices.project)).fileName());
        manifest.entries = bundle.request.workload.entries;
        steps.push_back(bundleProjectStep(settings, *code, manifest.project));
    } else if (!choice.workload.folders.empty() && !bundle.server) {
        proposal.notes.push_back(
            {"not-in-bundle", Note::Level::Warning,
             Text::tr("The project's own code is not in the bundle. Take its folder along, and name it there too.")});
    }
    return steps;
}

Result<Proposal> proposeBundleFrom(const BundleRequest& bundle, const Context& context) {
    const Request& request = bundle.request;
    if (request.toolkit.isWanted() || request.toolkit.installsCompiler || request.torch.gpu) {
        return notForBundles();
    }
    if (bundle.holdsCode && request.workload.projects.isEmpty()) {
        return wrongUsage("wrong-usage", Text::tr("Name the project whose code the bundle should hold."), {});
    }
    const QString folder = tidyPath(bundle.folder);
    const QString programFolder =
        bundle.windowsProgram.isEmpty() ? QCoreApplication::applicationDirPath() : tidyPath(bundle.windowsProgram);
    const auto programFiles = windowsProgramFor(bundle.machines, programFolder);
    TRY(programFiles);
    TRY(checkBundleFolder(folder));
    const auto sources = sourcesFor(request.sources, request.origin, context.catalog);
    TRY(sources);

    const BundleSettings settings{folder, *sources, request.isOffline(), bundle.server};
    const auto [machines, drivers] = withBundledDrivers(bundle, context.catalog);
    Proposal proposal{.target = {.prefix = folder}};
    std::vector<Step> steps{createHelperStep(*sources, request.isOffline())};
    bool needsVcRuntime = false;
    std::vector<FailedPackage> refused;
    std::optional<BuildChoice> any;
    for (const MachineGroup& group : groupMachines(machines, context.catalog, request.torch)) {
        const QString label = group.names.join(", ") + Text::tr(": ");
        auto choice = chooseForGroup(request, group, context);
        if (!choice && choice.error().kind == Failure::CannotBeMet) {
            choice.error().message.prepend(label);
        }
        TRY(choice);
        for (const auto& notes : {choice->available.recommendation.notes, choice->workload.notes}) {
            for (const Note& note : notes) {
                proposal.notes.emplace_back(note).message.prepend(machines.size() > 1 ? label : QString());
            }
        }
        const auto tooLarge =
            checkFat32(choice->available.files(), QStorageInfo(nearestExistingFolder(folder)).fileSystemType());
        TRY(tooLarge);
        if (*tooLarge) {
            proposal.notes.push_back(**tooLarge);
        }
        if (choice->workload.awaitsPython) {
            steps.front() = beforeSolving(steps.front());
            proposal.isProvisional = true;
        }
        if (const auto& resolution = choice->workload.packages.resolution) {
            std::ranges::copy(resolution->refused, std::back_inserter(refused));
        }
        any = *choice;
        needsVcRuntime = needsVcRuntime || choice->workload.needsVcRuntime;
        steps.push_back(
            bundleBuildStep(settings, steps.size(), choice->build(), group.names, choice->workload.packages));
    }
    if (needsVcRuntime || request.driver.isWanted()) {
        steps.push_back(bundleInstallersStep(settings, needsVcRuntime, drivers, request.driver.file));
    }
    if (any && bundle.server) {
        proposal.available = any->available;
        proposal.downloadBytes =
            estimatedDownloadBytes(any->available) + bytesOfPackages(any->workload, any->available, SitePackages());
        proposal.requirements = textsOf(any->workload.requirements);
        describeWorkload(proposal, any->workload, any->build(), PlannedPackage::From::Index);
    }
    Manifest manifest{.learntRows = rowsOfLearntBuilds(learntBuildsOf(context.catalog))};
    const auto ofProject =
        any ? projectStepsOfBundle(bundle, settings, *any, proposal, manifest, context) : std::vector<Step>();
    TRY(ofProject);
    append(steps, *ofProject);
    steps.push_back(finishBundleStep(settings, programFolder, *programFiles));
    proposal.plan = std::make_shared<Plan>(Plan{.steps = steps,
                                                .cacheFolder = usualCacheFolder(),
                                                .known = {.failedPackages = refused, .manifest = manifest},
                                                .installer = {request.installer}});
    return proposal;
}

} // namespace

Result<Proposal> proposeBundle(const BundleRequest& bundle, const Context& context) {
    std::vector<MachineProfile> profiles;
    std::ranges::transform(bundle.machines, std::back_inserter(profiles), &NamedMachine::profile);
    return proposeWithLearning(bundle.request, profiles, context, std::bind_front(proposeBundleFrom, bundle));
}

Operation bundleOperation(const BundleRequest& bundle) {
    return {.propose = [bundle](const Outcome&, const Context& context) { return proposeBundle(bundle, context); }};
}

} // namespace torchsetup
