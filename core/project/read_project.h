#pragma once

#include "base/result.h"
#include "project/companion_fit.h"
#include "project/project.h"
#include "request/request.h"

namespace torchsetup {

// All that the request names, read for that system. It runs none of the project's code.
Result<Project> readProject(const WorkloadRequest& workload, Os os, const Context& context);

// The builders and the prebuilt packages that the request trusts.
Result<CompanionFacts> readTrust(const WorkloadRequest& workload, const Companions& companions);
// Normalised names, from text with commas or spaces between them.
QStringList typedNames(const QStringList& typed);

} // namespace torchsetup
