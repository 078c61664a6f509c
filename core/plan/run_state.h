#pragma once

#include "download/download_meter.h"
#include "packages/micromamba.h"
#include "packages/wheel_solver.h"
#include "plan/outcome.h"
#include "plan/transaction.h"

namespace torchsetup {

// All that the steps of one run share. Steps that overlap meet only in the queue and the meter, which have their own
// locks.
struct RunState {
    const Catalog& catalog;
    DownloadMeter& downloads;
    Environment environment;
    Outcome outcome;
    const Cache* cache = nullptr;
    Transaction* transaction = nullptr;
    WheelQueue wheels;
    IndexChoice indexes;
    std::vector<CondaPackage> condaPackages; // fetched, and not yet linked
};

} // namespace torchsetup
