#pragma once

#include "advice/driver_need.h"
#include "bundle/manifest.h"
#include "python/base_python.h"
#include "setup/place.h"
#include "setup/repair_plan.h"

namespace torchsetup {

// What an install would do. Both faces show it, and then run it.
struct Plan {
    MachineProfile machine; // as it is now
    Wishes wishes;
    Place place;
    std::optional<BasePython> basePython; // for a new venv
    DriverNeed driver;
    bool installsDriver = false; // first; the rest is then planned afresh

    Request request;
    Selection selection;
    Additions additions;
    std::optional<RepairPlan> change; // for an environment that exists
    std::optional<Manifest> bundle;
    std::optional<BundledBuild> bundled; // the one for this machine

    // These need a build.
    const Build& build() const { return *selection.advice.build; }
    std::vector<Step> steps() const;
    std::optional<qint64> wheelBytes() const; // of torch and its companions; nothing when unknown
    qint64 estimatedDownloadBytes() const;    // with Python and the dependencies
    qint64 estimatedDiskBytes() const;        // the environment, and what the cache still lacks

    std::vector<Note> notes() const;
    // For a download manager: the best address of each torch wheel.
    QStringList links() const;
};

enum class PlanFor { Files, Advice, ThisComputer };

// Changes nothing, but that a plan for this computer first rolls back a change that was cut off. A plan whose wishes
// cannot be met is still a plan: its advice holds the error.
Result<Plan> makePlan(const MachineProfile& machine, const Wishes& wishes, PlanFor purpose, const Task& task);

// Chooses the build and the additions for a new environment. `python` is any that can tell the address of pip's index.
Result<> chooseForNew(Plan& plan, const QString& python, const Task& task);

// Empty when there is none.
QString anyPythonOnPath();

} // namespace torchsetup
