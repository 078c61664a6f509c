#include "operations/facts/origin.h"

#include "base/credentials.h"
#include "base/try.h"
#include "operations/environment/manual_commands.h"
#include "operations/facts/estimates.h"
#include "steps/bundle_steps.h"
#include "steps/python_steps.h"

namespace torchsetup {
namespace {

CondaEnvironmentSettings condaSettings(const Build& build, const Target& target) {
    return {build.python, target.isNamed ? target.name() : QString()};
}

// A mere recommendation for a venv has no base Python.
Step venvStepFor(const BuildChoice& choice) {
    return createVenvStep(choice.basePython.value_or(BasePython{.version = choice.build().python}));
}

CondaSpecSet pythonSpecsFor(const Request& request, const Facts& facts, const Build& build) {
    CondaSpecSet specs = pythonSpecs(build.python, facts.sources, request.isOffline());
    specs.files = facts.condaFiles();
    return specs;
}

bool hasBuild(const Result<AvailableBuild>& available) {
    return available && available->recommendation.build;
}

} // namespace

BuildInputs Origin::inputsFor(const Request& request, bool isExisting) const {
    BuildInputs inputs{request.torch, request.sources, request.workload, isExisting};
    // An environment that exists is brought to the bundled build by pip, from the bundle's wheels.
    if (bundle() != nullptr && isExisting) {
        const auto& bundled = bundle()->chosen.bundled;
        const Build& build = bundled.build;
        inputs.filter =
            TorchRequest{build.release, build.askedAs(), build.python, build.packageNames(), request.torch.gpu};
        inputs.sources.torch = {bundle()->folder + "/wheels"};
        for (const QString& requirement : bundled.requirements) {
            inputs.workload.packages << requirement.section(" @ ", 0, 0);
        }
    }
    return inputs;
}

std::optional<Version> Origin::pythonFor(const TorchRequest& asked) const {
    return bundle() != nullptr ? bundle()->chosen.bundled.build.python.firstTwoParts() : asked.python;
}

Result<AvailableBuild> Origin::findWithin(const Facts& facts, const BuildFilter& filter, const Context& context) const {
    if (usesConda()) {
        return recommendCondaBuild(facts.machine, filter, context.catalog);
    }
    return findAvailableBuild(facts.machine, filter, facts.sources, context);
}

Result<AvailableBuild> Origin::findBuild(const Facts& facts, const BuildFilter& filter, const Context& context) const {
    if (facts.project.isEmpty() && facts.asOf.isNull() && facts.companions.moving.isEmpty()) {
        return findWithin(facts, filter, context);
    }
    const ProjectFit fit = facts.fitWithin(filter, context.catalog);
    if (facts.asOf.isValid() && !fit.pinned().releases && !filter.torch) {
        return findNearDate(facts, filter, context);
    }
    const auto available = findFitting(facts, fit, context);
    if (hasBuild(available) || !fit.pinned().releases || filter.torch) {
        return available;
    }
    // The sources may lack the release that the project names, and have one near it.
    BuildFilter unpinned = fit.pinned();
    unpinned.releases = filter.releases;
    const auto newest = findWithin(facts, unpinned, context);
    if (!hasBuild(newest)) {
        return available;
    }
    constexpr int mostReleases = 6;
    BuildFilter others = filter;
    std::vector<Version> tried = *fit.pinned().releases;
    for (int count = 0; count < mostReleases; ++count) {
        others.releases = releasesWhere(context.catalog, facts.machine.targetOs(), [&](const CatalogBuild& build) {
            return filter.allows(build.release) && std::ranges::count(tried, build.release) == 0;
        });
        const ProjectFit next = facts.fitWithin(others, context.catalog);
        if (const auto nearby = findFitting(facts, next, context); hasBuild(nearby)) {
            return nearby;
        }
        std::ranges::copy(next.pinned().releases.value(), std::back_inserter(tried));
    }
    return newest;
}

// Where the sources lack the releases of that time, the next ones come before the newest.
Result<AvailableBuild> Origin::findNearDate(const Facts& facts, const BuildFilter& filter,
                                            const Context& context) const {
    constexpr int mostRounds = 4;
    BuildFilter rest = filter;
    for (int round = 0; round < mostRounds; ++round) {
        const BuildFilter preferred = facts.fitWithin(rest, context.catalog).preferred();
        const auto available = findWithin(facts, preferred, context);
        if (!available || available->recommendation.build) {
            return available;
        }
        rest.releases = releasesWhere(context.catalog, facts.machine.targetOs(), [&](const CatalogBuild& build) {
            return rest.allows(build.release) && !preferred.allows(build.release);
        });
        if (rest.releases->empty()) {
            break;
        }
    }
    return findWithin(facts, facts.fitWithin(filter, context.catalog).pinned(), context);
}

Result<AvailableBuild> Origin::findFitting(const Facts& facts, const ProjectFit& fit, const Context& context) const {
    const auto preferred = findWithin(facts, fit.preferred(), context);
    if (preferred && !preferred->recommendation.build) {
        return findWithin(facts, fit.pinned(), context);
    }
    return preferred;
}

Result<AvailableBuild> Origin::findBuildForNew(const Facts& facts, const Context& context) const {
    return bundle() != nullptr ? bundle()->chosen.available : findBuild(facts, facts.filter, context);
}

Result<std::vector<Model>> Origin::models(const SourceRequest& sources) const {
    const QString folder = bundle() != nullptr ? bundle()->folder : sources.modelBundle;
    if (folder.isEmpty()) {
        return {};
    }
    auto manifest = bundle() != nullptr ? bundle()->manifest : readManifestWithoutBuilds(folder);
    TRY(manifest);
    for (Model& model : manifest->models) {
        for (RemoteFile& file : model.files) {
            file.localCopy = folder + '/' + bundlePathOf(model, file.name);
        }
    }
    return manifest->models;
}

std::vector<Step> Origin::checkSteps() const {
    if (bundle() == nullptr) {
        return {};
    }
    return {checkBundleStep(bundle()->folder, filesToCheck(bundle()->manifest, bundle()->chosen.bundled))};
}

std::vector<Step> Origin::installSteps(const Request& request, const BuildChoice& choice, const Target& target,
                                       const Catalog& catalog) const {
    const Build& build = choice.build();
    const Facts& facts = choice.facts;
    const auto& wheels = choice.available.wheels;
    const bool isVenv = target.kind == EnvironmentKind::Venv;
    const CondaEnvironmentSettings settings = condaSettings(build, target);
    if (bundle() != nullptr) {
        return {isVenv ? venvStepFor(choice)
                       : createBundledEnvironmentStep(settings, bundle()->folder, bundle()->chosen.bundled.conda),
                installLocalWheelsStep(build, wheels)};
    }
    CondaSpecSet specs = pythonSpecsFor(request, facts, build);
    if (usesConda()) {
        addTorchTo(specs, build, facts.filter.torch, facts.sources, catalog);
        specs.query.driverCuda =
            facts.machine.driver ? catalog.cudaOfDriver(*facts.machine.driver, hostOs) : facts.machine.cudaMax;
        return {createCondaEnvironmentStep(settings, specs), linkCondaTorchStep(build)};
    }
    return {isVenv ? venvStepFor(choice) : createCondaEnvironmentStep(settings, specs),
            downloadTorchStep(build, wheels, downloadBytes(choice.available)),
            downloadDependenciesStep(choice.workload.packages.resolution.has_value()), installPackagesStep()};
}

RemoteFile Origin::vcRuntime(const SourceList& sources) const {
    RemoteFile installer = vcRuntimeInstaller(sources);
    if (bundle() != nullptr && !bundle()->manifest.vcRuntime.isEmpty()) {
        installer.localCopy = bundle()->folder + '/' + bundle()->manifest.vcRuntime;
    }
    return installer;
}

qint64 Origin::downloadBytes(const AvailableBuild& available) const {
    return bundle() != nullptr ? 0 : estimatedDownloadBytes(available);
}

QStringList Origin::manualCommands(const Request& request, const Facts& facts, const Build& build, const Target& target,
                                   const Catalog& catalog) const {
    if (usesConda()) {
        CondaSpecSet specs = pythonSpecs(build.python, facts.sources, request.isOffline());
        addTorchTo(specs, build, facts.filter.torch, facts.sources, catalog);
        return condaCommands(specs, build.os);
    }
    // The commands are for when there is a network.
    const QStringList named =
        bundle() != nullptr ? QStringList{bundle()->folder + "/wheels"} : request.sources.torchSources();
    const SourceList online = sourcesFor({.torch = named}, ViaPip(), catalog).value_or(SourceList());
    return pipCommands(build, target, online.ofBuilds(), facts.sources.conda);
}

Request withBundledProject(Request request) {
    const QString folder = request.bundleFolder();
    const Manifest manifest = folder.isEmpty() ? Manifest() : readManifest(folder).value_or(Manifest());
    if (WorkloadRequest& workload = request.workload; workload.projects.isEmpty() && !manifest.project.isEmpty()) {
        workload.projects = {folder + '/' + manifest.project};
        workload.entries = workload.entries.isEmpty() ? manifest.entries : workload.entries;
    }
    return request;
}

Result<Origin> originOf(const Request& request, const MachineProfile& machine, const Catalog& catalog) {
    if (request.isViaConda()) {
        return Origin(Origin::Conda());
    }
    const QString folder = request.bundleFolder();
    if (folder.isEmpty()) {
        return Origin();
    }
    if (request.toolkit.isWanted()) {
        return notForBundles();
    }
    const auto manifest = readManifest(folder);
    TRY(manifest);
    const auto chosen = chooseFromBundle(*manifest, folder, machine, request.torch, catalog);
    TRY(chosen);
    return Origin(Origin::Bundle{folder, *manifest, *chosen});
}

Origin originForFiles(const Origin& named, const Facts& facts) {
    const auto torch = std::ranges::find(facts.files, "torch", &LocalFile::project);
    if (torch == facts.files.end() || torch->isConda() == named.usesConda()) {
        return named;
    }
    return torch->isConda() ? Origin(Origin::Conda()) : Origin();
}

} // namespace torchsetup
