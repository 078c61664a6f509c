#pragma once

#include "operations/workload/workload.h"

namespace torchsetup {

// Takes the environment's companions to be moving, so that they have a say in the choice of a new torch.
void noteInstalled(CompanionFacts& facts, const std::vector<Distribution>& installed, const SourceList& sources,
                   const Catalog& catalog);

// How many of the companions that are wanted have a wheel for that build.
qsizetype countCompanionWheels(const Facts& facts, const Build& build, const Catalog& catalog);

// Turns each companion of the workload's project into the package, the versions and the wheel that go with the build.
void fitCompanions(Workload& workload, const Facts& facts, const Build& build, bool isOffline, const Context& context);

} // namespace torchsetup
