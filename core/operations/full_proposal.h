#pragma once

#include "operations/proposal.h"

namespace torchsetup {

// For a plan that the user is about to read. With no Python to solve with, it would lack the project's packages and
// their size, so one is first fetched into the cache. If that fails, the plan stays provisional.
Result<Proposal> proposeInFull(const std::function<Result<Proposal>()>& propose, const Context& context);

} // namespace torchsetup
