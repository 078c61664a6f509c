#pragma once

#include "operations/downloads/plan_driver.h"
#include "operations/environment/plan_change.h"
#include "operations/environment/plan_new_environment.h"
#include "operations/facts/fact_cache.h"

namespace torchsetup {

// A recommendation needs no Python to make a venv from. Adding packages leaves torch as it is.
enum class ProposalFor { Recommendation, Installing, Adding };

// Changes nothing. A request that cannot be met still gives a proposal, whose build is the error.
Result<Proposal> proposeInstall(const Request& request, const Machines& machines, ProposalFor purpose,
                                const Context& context, FactCache* cache = nullptr);
// After a driver, the rest is planned afresh for the driver that is then really there.
Operation installOperation(const Request& request, const Machines& machines);

} // namespace torchsetup
