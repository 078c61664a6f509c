#pragma once

#include "bundle/manifest.h"
#include "doctor/health_check.h"
#include "environment/inventory/records.h"
#include "plan/step.h"

namespace torchsetup {

// How a plan ended, when no step had to abort it.
struct Outcome {
    std::optional<HealthCheck> health;
    Build build; // what is really there
    std::vector<FailedPackage> failedPackages;
    std::optional<Error> optionalStepError;
    QString cacheFolder;
    Manifest manifest;                                // of a bundle that was made
    std::optional<MachineProfile> machineAfterDriver; // once the driver's step has run
    std::optional<QString> exampleOutput;             // once LibTorch's example has run
    qint64 freedBytes = 0;
    bool needsNewPlan = false;
    std::vector<StepInfo> triedSteps;   // of those that are tried once
    std::optional<Suggestion> fallback; // for a new torch that does not work
    QStringList publishedInstead;       // packages that could not be built from git, and that the index has as wheels
    ProjectChoices choices;             // for the environment to remember

    std::optional<Suggestion> offerOfPublished() const;
    // The first thing that went wrong.
    Result<> verdict() const;
};

} // namespace torchsetup
