#pragma once

#include "operations/workload/workload.h"

namespace torchsetup {

// Settles how the workload's source packages are compiled: with which compiler, for which cards, and in how many jobs.
void planBuilds(Workload& workload, const Request& request, const Facts& facts, const Build& build,
                const Context& context);

// So many that neither the memory nor the cores run out.
int countBuildJobs(qint64 memoryBytes, int cores, int gibPerJob);

} // namespace torchsetup
