#pragma once

#include "environment/python/base_python.h"
#include "operations/facts/facts.h"
#include "operations/facts/target.h"
#include "operations/workload/workload.h"
#include "packages/path_limit.h"
#include "plan/step.h"
#include "steps/wheel_steps.h"

#include <memory>

namespace torchsetup {

class Origin;

// All that is known for making a new environment, but for its folder.
struct BuildChoice {
    std::shared_ptr<const Origin> origin;
    Facts facts;
    std::optional<BasePython> basePython; // for a venv
    AvailableBuild available;             // whose build may be an error
    Workload workload;

    const Build& build() const { return *available.recommendation.build; }
};

// Where torch comes from, and what installs it: pip, conda or a bundle. This class is pip, and the others change it.
class Origin {
public:
    Origin() = default;
    virtual ~Origin() = default;
    Q_DISABLE_COPY_MOVE(Origin)

    virtual BuildInputs inputsFor(const Request& request, bool isExisting) const;
    // Of the Python that a venv must be made from.
    virtual std::optional<Version> pythonFor(const TorchRequest& asked) const { return asked.python; }
    // Within the filter and the project's pins, and as many of its preferences as leave a working build.
    Result<AvailableBuild> findBuild(const Facts& facts, const BuildFilter& filter, const Context& context) const;
    virtual Result<AvailableBuild> findBuildForNew(const Facts& facts, const Context& context) const;

    // What must be checked before anything changes.
    virtual std::vector<Step> checkSteps() const { return {}; }
    // Those that make a new environment and put torch into it.
    virtual std::vector<Step> installSteps(const Request& request, const BuildChoice& choice, const Target& target,
                                           const Catalog& catalog) const;
    virtual RemoteFile vcRuntime(const SourceList& sources) const;

    virtual bool usesConda() const { return false; }
    virtual qint64 downloadBytes(const AvailableBuild& available) const;
    virtual QStringList manualCommands(const Request& request, const Facts& facts, const Build& build,
                                       const Target& target, const Catalog& catalog) const;

protected:
    virtual Result<AvailableBuild> findWithin(const Facts& facts, const BuildFilter& filter,
                                              const Context& context) const;
    // Where the commands by hand take torch from.
    virtual QStringList manualSources(const Request& request) const { return request.sources.torchSources(); }
};

// The one that the request names. A bundle is read here, and its build for this machine is chosen.
Result<std::shared_ptr<const Origin>> originOf(const Request& request, const MachineProfile& machine,
                                               const Catalog& catalog);
// A torch file of the user's decides between pip and conda.
std::shared_ptr<const Origin> originForFiles(const std::shared_ptr<const Origin>& named, const Facts& facts);

} // namespace torchsetup
