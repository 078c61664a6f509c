#pragma once

#include "environment/inventory/installed.h"
#include "operations/facts/origin.h"
#include "operations/facts/target.h"
#include "operations/workload/workload.h"
#include "solve/engine_solver.h"
#include "solve/package_resolver.h"
#include "system/file_tree.h"

namespace torchsetup {

// What an environment that exists must get for torch to work, beside the project's packages.
struct Mending {
    std::vector<Requirement> essentials;
    QStringList reinstalls; // names
    std::vector<Requirement> unmetOfProject;
};

// Works out every package of a workload before the big download, where there are a Python and an index to do it with.
class WorkloadSolver {
public:
    enum class Purpose { Environment, Bundle, TorchAlone };

    // `basePython` is that of a venv that is to be made, if any.
    WorkloadSolver(const Request& request, const Facts& facts, const Target& target, const QString& basePython,
                   Purpose purpose, const Context& context);

    // The filter of another Python or torch that suits the project better than that one. Nothing when none does.
    std::optional<BuildFilter> findBetterFit(const AvailableBuild& available);
    // Whether the solver says that the packages cannot be installed with that build.
    bool refuses(const Build& build);
    // With its resolution, its programs, and the notes on them. The wheels are those of torch that are to be fetched.
    Result<Workload> solve(const AvailableBuild& available, const Mending& mending = {});

private:
    void addOutlines(Needs& needs, const AvailableBuild& available);
    Result<Workload> unsolvedFor(const AvailableBuild& available, const Mending& mending);
    Result<Resolution> tryBuild(const AvailableBuild& available);
    Result<> resolve(Workload& workload);
    bool dropProvidedGuesses(Workload& workload) const;
    void addNotes(Workload& workload) const;

    const Request& request_;
    const Facts& facts_;
    Target target_;
    Purpose purpose_;
    Context context_;
    SitePackages site_;
    bool lacksPython_ = false;
    bool hasOtherPython_ = false; // than the one that the packages are for
    std::optional<ScratchFolder> temporary_;
    std::optional<Engines> engines_;
    std::optional<EngineSolver> solver_;
    std::optional<PackageResolver> resolver_;
    QHash<QString, std::optional<Outline>> outlines_; // by the wheel's name
};

// It may first move the choice to another Python or torch, but never off the GPU.
Result<Workload> solveForNew(BuildChoice& choice, const Request& request, const Target& target,
                             WorkloadSolver::Purpose purpose, const Context& context);

} // namespace torchsetup
