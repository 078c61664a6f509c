#pragma once

#include "plan/plan.h"
#include "plan/progress.h"

namespace torchsetup {

// Runs each step once, phase by phase, overlapping those that allow it. It stops early after a step that changes the
// facts. On an error, an exception or Cancel, the transaction is rolled back.
Result<Outcome> runSteps(const Plan& plan, Progress& progress, const Context& context);

} // namespace torchsetup
