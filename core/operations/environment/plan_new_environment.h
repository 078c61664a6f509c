#pragma once

#include "operations/facts/origin.h"
#include "operations/proposal.h"
#include "operations/workload/workload_solver.h"

namespace torchsetup {

// Changes nothing. A request that cannot be met still gives a choice, whose build is the error.
Result<BuildChoice> chooseBuild(const Request& request, const MachineProfile& machine, const Origin& origin,
                                const Target& target, const std::optional<BasePython>& base,
                                WorkloadSolver::Purpose purpose, const Context& context);

// Pure.
Plan planNewEnvironment(const Request& request, const BuildChoice& choice, const Target& target,
                        const MachineProfile& real, const Catalog& catalog);

// That plan, with all that is shown beside it.
Proposal proposeNew(const Request& request, const BuildChoice& choice, const Target& target, const MachineProfile& real,
                    const Catalog& catalog);

} // namespace torchsetup
