#pragma once

#include "packages/tools/solver.h"
#include "solve/needs.h"
#include "solve/resolution.h"

namespace torchsetup {

// One way of asking the solver, and the answer to it.
struct Attempt {
    SolverQuery query;
    QHash<QString, QStringList> buildNeeds; // of the source packages that were met, by name==version
    QStringList newer;                      // packages newer than the as-of date, as nothing older fits
    std::vector<Requirement> movedPins;
    std::vector<SolvedPackage> answer;     // as the solver gave it
    std::vector<ResolvedPackage> packages; // the same with their origins, less what is installed already

    const ResolvedPackage* find(const QString& name) const;
    qsizetype countCompiled() const { return Resolution{packages}.countCompiled(); }
};

// What every rule of one resolution works with.
struct SolveContext {
    const Needs& needs;
    const SitePackages& site;
    Solver& solver;
    const Catalog& catalog;
    const Task& task;
};

// Fills in the attempt's answer. It asks again after describing a source package, or after allowing a later date.
Result<> askSolver(Attempt& attempt, const SolveContext& context);

Outline outlineOf(const Distribution& package);

// A refusal means that the requirements are unsatisfiable, as opposed to a network error or Cancel.
bool isRefusal(const Error& error);
Failed refusal(const QString& reason);

// Has `solve` try the requirements by halves, since each question can take seconds, beside those that it has accepted.
// Gives the ones that it refuses, with the reasons. Any other error ends the search.
using Refusals = std::vector<std::pair<Requirement, Error>>;
Result<Refusals> findRefused(const std::vector<Requirement>& requirements,
                             const std::function<Result<>(const std::vector<Requirement>&)>& solve);

} // namespace torchsetup
