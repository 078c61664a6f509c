#pragma once

#include "python/base_python.h"
#include "setup/selection.h"
#include "setup/status.h"

namespace torchsetup {

// What an install would do. Both faces show it, and then run it.
struct Plan {
    MachineProfile machine; // the one that the build was chosen for
    Wishes wishes;
    SourceList sources;
    Selection selection;
    EnvironmentKind environmentKind = EnvironmentKind::Conda;
    std::optional<BasePython> basePython; // for a venv
    QString prefix;

    // These need a build.
    const Build& build() const { return *selection.advice.build; }
    std::vector<Step> steps() const;
    std::optional<qint64> wheelBytes() const; // of torch and its companions; nothing when unknown
    qint64 estimatedDownloadBytes() const;    // with Python and the dependencies
    qint64 estimatedDiskBytes() const;        // the environment, and what the cache still lacks
};

enum class PlanFor { Files, Advice, ThisComputer };

// Changes nothing. A plan whose wishes cannot be met is still a plan: its advice holds the error.
Result<Plan> makePlan(const MachineProfile& machine, const Wishes& wishes, PlanFor purpose, const Task& task);

// Whether the plan's folder is free, writable and roomy enough. Changes nothing.
Result<> checkLocation(const Plan& plan);

} // namespace torchsetup
