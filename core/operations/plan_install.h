#pragma once

#include "operations/fact_cache.h"
#include "operations/plan_change.h"
#include "operations/plan_driver.h"
#include "operations/plan_new_environment.h"

namespace torchsetup {

// A recommendation needs no Python to make a venv from. Adding packages leaves torch as it is.
enum class ProposalFor { Recommendation, Installing, Adding };

// Changes nothing. A request that cannot be met still gives a proposal, whose build is the error.
Result<Proposal> proposeInstall(const Request& request, const Machines& machines, ProposalFor purpose,
                                const Context& context, FactCache* cache = nullptr);
// After a driver, the rest is planned afresh for the driver that is then really there.
Operation installOperation(const Request& request, const Machines& machines);

} // namespace torchsetup
