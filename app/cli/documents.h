#pragma once

#include "base/json.h"
#include "doctor/verification.h"
#include "environment/inventory/overview.h"
#include "operations/proposal.h"

// The JSON of the command line. Scripts rely on these keys: add, but never rename or remove.
namespace torchsetup {

Json noteToJson(const Note& note);
Json buildToJson(const Build& build);
Json stepsToJson(const std::vector<StepInfo>& steps);
Json causesToJson(const std::vector<Cause>& causes);
Json checksToJson(const std::vector<Check>& checks);
Json verificationToJson(const HealthCheck& health);
Json wheelToJson(const RemoteFile& wheel);
Json failedPackagesToJson(const std::vector<FailedPackage>& failed);

Json overviewToJson(const EnvironmentOverview& overview);
Json proposalToJson(const Proposal& proposal, const Catalog& catalog);

} // namespace torchsetup
