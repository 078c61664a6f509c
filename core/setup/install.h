#pragma once

#include "doctor/verification.h"
#include "setup/plan.h"

namespace torchsetup {

struct Installation {
    Environment environment;
    Build build; // what was really installed
    Verification verification;
    QString cacheFolder;
};

// Whether the plan can start here: it has a build, a source and a fit folder. Changes nothing.
Result<> checkPlan(const Plan& plan);

// Runs a plan, then verifies on `realMachine`. An environment that fails verification is kept; on any error, or
// when cancelled, nothing is left but the cache.
Result<Installation> install(Plan plan, const MachineProfile& realMachine, Status& status, const Task& task);

// Fetches just the plan's torch wheels.
Result<> downloadWheels(const Plan& plan, const QString& folder, Status& status, const Task& task);

} // namespace torchsetup
