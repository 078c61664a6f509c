#pragma once

#include "operations/workload/workload_solver.h"

namespace torchsetup {

// For a choice that has no build. Of the builds that are offered in its place, it keeps those beside which the
// project's packages can be installed.
void keepSolvedOffers(BuildChoice& choice, const Request& request, const Target& target,
                      WorkloadSolver::Purpose purpose, const Context& context);

} // namespace torchsetup
