#pragma once

#include "packages/conda/micromamba.h"
#include "packages/tools/installer.h"
#include "packages/wheel_queue.h"
#include "plan/outcome.h"
#include "plan/package_work.h"
#include "plan/progress.h"
#include "plan/transaction.h"

namespace torchsetup {

// All that the steps of one run share. Steps that overlap meet only in the queue and the progress, which have their own
// locks.
struct RunState {
    const Catalog& catalog;
    Progress& progress;
    DownloadMeter& downloads;
    Environment environment;
    Outcome outcome;
    const Cache* cache = nullptr;
    Installer* installer = nullptr;
    Transaction* transaction = nullptr;
    WheelQueue wheels;
    PackageWork packages;
    std::optional<std::vector<ResolvedPackage>> pending; // what is still to fetch or build, once that is known
    std::vector<CondaPackage> condaPackages;             // fetched, and not yet linked
    QStringList workingModules;                          // that could be imported before the change
};

} // namespace torchsetup
