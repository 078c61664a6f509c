#include "operations/facts/origin.h"

#include "base/credentials.h"
#include "base/try.h"
#include "bundle/choose_build.h"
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

class CondaOrigin : public Origin {
public:
    std::vector<Step> installSteps(const Request& request, const BuildChoice& choice, const Target& target,
                                   const Catalog& catalog) const override {
        const Facts& facts = choice.facts;
        CondaSpecSet specs = pythonSpecsFor(request, facts, choice.build());
        addTorchTo(specs, choice.build(), facts.filter.torch, facts.sources, catalog);
        specs.query.driverCuda =
            facts.machine.driver ? catalog.cudaOfDriver(*facts.machine.driver, hostOs) : facts.machine.cudaMax;
        return {createCondaEnvironmentStep(condaSettings(choice.build(), target), specs),
                linkCondaTorchStep(choice.build())};
    }

    bool usesConda() const override { return true; }

    QStringList manualCommands(const Request& request, const Facts& facts, const Build& build, const Target& /*target*/,
                               const Catalog& catalog) const override {
        CondaSpecSet specs = pythonSpecs(build.python, facts.sources, request.isOffline());
        addTorchTo(specs, build, facts.filter.torch, facts.sources, catalog);
        return condaCommands(specs, build.os);
    }

protected:
    Result<AvailableBuild> findWithin(const Facts& facts, const BuildFilter& filter,
                                      const Context& context) const override {
        return recommendCondaBuild(facts.machine, filter, context.catalog);
    }
};

class BundleOrigin : public Origin {
public:
    BundleOrigin(QString folder, Manifest manifest, BundleChoice chosen)
        : folder_(std::move(folder)), manifest_(std::move(manifest)), chosen_(std::move(chosen)) {}

    // An environment that exists is brought to the bundled build by pip, from the bundle's wheels.
    BuildInputs inputsFor(const Request& request, bool isExisting) const override {
        BuildInputs inputs = Origin::inputsFor(request, isExisting);
        if (isExisting) {
            const Build& build = chosen_.bundled.build;
            inputs.filter =
                TorchRequest{build.release, build.askedAs(), build.python, build.packageNames(), request.torch.gpu};
            inputs.sources.torch = {folder_ + "/wheels"};
            for (const QString& requirement : chosen_.bundled.requirements) {
                inputs.workload.packages << requirement.section(" @ ", 0, 0);
            }
        }
        return inputs;
    }

    std::optional<Version> pythonFor(const TorchRequest& /*asked*/) const override {
        return chosen_.bundled.build.python.firstTwoParts();
    }

    Result<AvailableBuild> findBuildForNew(const Facts& /*facts*/, const Context& /*context*/) const override {
        return chosen_.available;
    }

    std::vector<Step> checkSteps() const override {
        return {checkBundleStep(folder_, filesToCheck(manifest_, chosen_.bundled))};
    }

    std::vector<Step> installSteps(const Request& /*request*/, const BuildChoice& choice, const Target& target,
                                   const Catalog& /*catalog*/) const override {
        const Step create =
            target.kind == EnvironmentKind::Venv
                ? venvStepFor(choice)
                : createBundledEnvironmentStep(condaSettings(choice.build(), target), folder_, chosen_.bundled.conda);
        return {create, installLocalWheelsStep(choice.build(), choice.available.wheels)};
    }

    RemoteFile vcRuntime(const SourceList& sources) const override {
        RemoteFile installer = Origin::vcRuntime(sources);
        if (!manifest_.vcRuntime.isEmpty()) {
            installer.localCopy = folder_ + '/' + manifest_.vcRuntime;
        }
        return installer;
    }

    qint64 downloadBytes(const AvailableBuild& /*available*/) const override { return 0; }

protected:
    QStringList manualSources(const Request& /*request*/) const override { return {folder_ + "/wheels"}; }

private:
    QString folder_;
    Manifest manifest_;
    BundleChoice chosen_;
};

} // namespace

BuildInputs Origin::inputsFor(const Request& request, bool isExisting) const {
    return {request.torch, request.sources, request.workload, isExisting};
}

Result<AvailableBuild> Origin::findWithin(const Facts& facts, const BuildFilter& filter, const Context& context) const {
    return findAvailableBuild(facts.machine, filter, facts.sources, context);
}

Result<AvailableBuild> Origin::findBuild(const Facts& facts, const BuildFilter& filter, const Context& context) const {
    if (facts.project.isEmpty() && facts.asOf.isNull() && facts.companions.moving.isEmpty()) {
        return findWithin(facts, filter, context);
    }
    const ProjectFit fit = facts.fitWithin(filter, context.catalog);
    if (fit.pinned().releases && !fit.pinned().torch && !resolve(facts.machine, context.catalog, fit.pinned()).build) {
        return AvailableBuild{fit.explainConflict()};
    }
    const auto preferred = findWithin(facts, fit.preferred(), context);
    if (preferred && !preferred->recommendation.build) {
        return findWithin(facts, fit.pinned(), context);
    }
    return preferred;
}

Result<AvailableBuild> Origin::findBuildForNew(const Facts& facts, const Context& context) const {
    return findBuild(facts, facts.filter, context);
}

std::vector<Step> Origin::installSteps(const Request& request, const BuildChoice& choice, const Target& target,
                                       const Catalog& /*catalog*/) const {
    const Build& build = choice.build();
    const auto& wheels = choice.available.wheels;
    const Step create =
        target.kind == EnvironmentKind::Venv
            ? venvStepFor(choice)
            : createCondaEnvironmentStep(condaSettings(build, target), pythonSpecsFor(request, choice.facts, build));
    return {create, downloadTorchStep(build, wheels, downloadBytes(choice.available)),
            downloadDependenciesStep(choice.workload.packages.resolution.has_value()), installPackagesStep()};
}

RemoteFile Origin::vcRuntime(const SourceList& sources) const {
    return vcRuntimeInstaller(sources);
}

qint64 Origin::downloadBytes(const AvailableBuild& available) const {
    return estimatedDownloadBytes(available);
}

QStringList Origin::manualCommands(const Request& request, const Facts& facts, const Build& build, const Target& target,
                                   const Catalog& catalog) const {
    // The commands are for when there is a network.
    const SourceList online = sourcesFor({.torch = manualSources(request)}, ViaPip(), catalog).value_or(SourceList());
    return pipCommands(build, target, online.ofBuilds(), facts.sources.conda);
}

Result<std::shared_ptr<const Origin>> originOf(const Request& request, const MachineProfile& machine,
                                               const Catalog& catalog) {
    if (request.isViaConda()) {
        return std::make_shared<CondaOrigin>();
    }
    const QString folder = request.bundleFolder();
    if (folder.isEmpty()) {
        return std::make_shared<Origin>();
    }
    if (request.toolkit.isWanted()) {
        return notForBundles();
    }
    const auto manifest = readManifest(folder);
    TRY(manifest);
    const auto chosen = chooseFromBundle(*manifest, folder, machine, request.torch, catalog);
    TRY(chosen);
    return std::make_shared<BundleOrigin>(folder, *manifest, *chosen);
}

std::shared_ptr<const Origin> originForFiles(const std::shared_ptr<const Origin>& named, const Facts& facts) {
    const auto torch = std::ranges::find(facts.files, "torch", &LocalFile::project);
    if (torch == facts.files.end() || torch->isConda() == named->usesConda()) {
        return named;
    }
    if (torch->isConda()) {
        return std::make_shared<CondaOrigin>();
    }
    return std::make_shared<Origin>();
}

} // namespace torchsetup
