#pragma once

#include "packages/tools/installer.h"
#include "plan/outcome.h"
#include "plan/package_work.h"
#include "plan/step.h"
#include "plan/transaction.h"

#include <memory>

namespace torchsetup {

// What an operation does, step by step. It is handed out only as const.
struct Plan {
    std::vector<Step> steps; // in the order shown, which is also that of their phases
    Environment environment; // that the steps work on, if any
    QString cacheFolder;     // empty when nothing is downloaded into the cache
    // Only for a plan that changes an environment's packages.
    std::function<Result<std::unique_ptr<Transaction>>(const Context&)> openTransaction;
    Outcome known; // before any step has run
    InstallerSettings installer;
    PackageWork packages;

    std::vector<StepInfo> shownSteps() const {
        std::vector<StepInfo> shown;
        for (const Step& step : steps) {
            shown.push_back(step.info);
        }
        return shown;
    }
};

} // namespace torchsetup
