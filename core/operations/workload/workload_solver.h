#pragma once

#include "environment/inventory/installed.h"
#include "operations/facts/origin.h"
#include "operations/facts/target.h"
#include "operations/workload/workload.h"
#include "packages/project_solver.h"

namespace torchsetup {

// Works out every package of a workload before the big download, where there are a Python, uv and an index to do it
// with.
class WorkloadSolver {
public:
    // `basePython` is that of a venv that is to be made, if any.
    WorkloadSolver(const Request& request, const Facts& facts, const Target& target, const QString& basePython,
                   const Context& context);

    // The filter of another Python or torch that suits the project better than that build. Nothing when none does.
    std::optional<BuildFilter> findBetterFit(const Build& build, const std::vector<RemoteFile>& wheels);

    // With its packages, their versions, its programs, and the notes on them. `wheels` are those of torch to be
    // fetched.
    Result<Workload> solve(const Build& build, const std::vector<RemoteFile>& wheels, const QStringList& more = {});

private:
    ProjectQuery queryFor(const Workload& workload, const Build& build, const std::vector<RemoteFile>& wheels) const;
    Result<ProjectSolution> solveAsFarAsPossible(Workload& workload, ProjectQuery& query);
    Result<ProjectSolution> keepInstalledWorking(Workload& workload, ProjectQuery& query,
                                                 const ProjectSolution& solution);
    bool dropProvidedGuesses(Workload& workload, const QSet<QString>& present) const;
    void take(Workload& workload, const ProjectSolution& solution, const Build& build) const;
    Result<> solveInto(Workload& workload, const Build& build, const std::vector<RemoteFile>& wheels);

    const Request& request_;
    const Facts& facts_;
    Target target_;
    Context context_;
    std::vector<Distribution> installed_;
    bool lacksPython_ = false;
    std::optional<ProjectSolver> solver_;
};

// It may first move the choice to another Python or torch, but never off the GPU.
Result<Workload> solveForNew(BuildChoice& choice, const Request& request, const Target& target, const Context& context);

} // namespace torchsetup
