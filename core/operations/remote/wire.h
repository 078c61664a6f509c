#pragma once

#include "doctor/health_check.h"
#include "plan/progress.h"

namespace torchsetup {

// What a job's events carry beside plans. Decoding throws std::exception on bad input.

// All that a front end shows of a check.
Json encodeHealth(const HealthCheck& health);
HealthCheck decodeHealth(const Json& json);

Json encodeSteps(const Progress& progress);
std::shared_ptr<Progress> decodeSteps(const Json& json);
Json encodeProgress(Progress& progress);
void decodeProgress(const Json& json, Progress& progress);

} // namespace torchsetup
