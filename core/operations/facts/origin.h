#pragma once

#include "bundle/choose_build.h"
#include "environment/python/base_python.h"
#include "operations/facts/facts.h"
#include "operations/facts/target.h"
#include "operations/workload/workload.h"
#include "packages/path_limit.h"
#include "plan/step.h"
#include "steps/wheel_steps.h"

#include <variant>

namespace torchsetup {

struct BuildChoice;

// Where torch comes from, and what installs it.
class Origin {
public:
    struct Pip {};
    struct Conda {};
    struct Bundle {
        QString folder;
        Manifest manifest;
        BundleChoice chosen;
    };

    explicit Origin(std::variant<Pip, Conda, Bundle> kind = Pip()) : kind_(std::move(kind)) {}

    bool usesConda() const { return std::holds_alternative<Conda>(kind_); }
    BuildInputs inputsFor(const Request& request, bool isExisting) const;
    // Of the Python that a venv must be made from.
    std::optional<Version> pythonFor(const TorchRequest& asked) const;

    // Within the filter and the project's pins, and as many of its preferences as leave a working build.
    Result<AvailableBuild> findBuild(const Facts& facts, const BuildFilter& filter, const Context& context) const;
    Result<AvailableBuild> findBuildForNew(const Facts& facts, const Context& context) const;

    // A bundle's, to be copied from it.
    Result<std::vector<Model>> models(const SourceRequest& sources) const;

    // What must be checked before anything changes.
    std::vector<Step> checkSteps() const;
    // Those that make a new environment and put torch into it.
    std::vector<Step> installSteps(const Request& request, const BuildChoice& choice, const Target& target,
                                   const Catalog& catalog) const;
    RemoteFile vcRuntime(const SourceList& sources) const;
    qint64 downloadBytes(const AvailableBuild& available) const;
    QStringList manualCommands(const Request& request, const Facts& facts, const Build& build, const Target& target,
                               const Catalog& catalog) const;

private:
    const Bundle* bundle() const { return std::get_if<Bundle>(&kind_); }
    Result<AvailableBuild> findWithin(const Facts& facts, const BuildFilter& filter, const Context& context) const;
    Result<AvailableBuild> findNearDate(const Facts& facts, const BuildFilter& filter, const Context& context) const;
    Result<AvailableBuild> findFitting(const Facts& facts, const ProjectFit& fit, const Context& context) const;

    std::variant<Pip, Conda, Bundle> kind_;
};

// All that is known for making a new environment, but for its folder.
struct BuildChoice {
    Origin origin;
    Facts facts;
    std::optional<BasePython> basePython; // for a venv
    AvailableBuild available;             // whose build may be an error
    Workload workload;

    const Build& build() const { return *available.recommendation.build; }
};

// With the project that its bundle holds, unless it names one itself.
Request withBundledProject(Request request);

// The one that the request names. A bundle is read here, and its build for this machine is chosen.
Result<Origin> originOf(const Request& request, const MachineProfile& machine, const Catalog& catalog);

// A torch file of the user's decides between pip and conda.
Origin originForFiles(const Origin& named, const Facts& facts);

} // namespace torchsetup
