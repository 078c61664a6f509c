#pragma once

#include "setup/bundle_plan.h"
#include "setup/finishing.h"
#include "setup/log.h"
#include "setup/plan.h"

namespace torchsetup {

enum class Goal { SetUp, Repair, Explain, Offline, MakeBundle };

enum PageId : int {
    WelcomeId,
    OfflineId,
    BundleId,
    GraphicsId,
    DriverId,
    VersionId,
    LocationId,
    EnvironmentId,
    CheckupId,
    WorkId,
    DoneId,
    ExplainId
};

// The wizard ends with this result to be opened afresh, in another language or with other wishes.
inline constexpr int reopenWizard = 2;

// What the pages share. Each page replaces what it owns whenever it is entered, so going back leaves nothing stale.
struct Session {
    Goal goal = Goal::SetUp;
    std::optional<PageId> skipsTo; // pages before it are passed as soon as they are ready
    std::optional<MachineProfile> machine;
    Wishes wishes;
    std::optional<Plan> plan;
    QString reportFolder;

    QString prefixToRepair;
    std::optional<RepairPlan> repairPlan;
    std::optional<BundlePlan> bundlePlan;

    std::optional<Outcome> outcome; // of the install or the repair
    std::vector<Note> notes;        // that came up on the way
    Log log;

    // Takes up the set-up that was cut off, if there is one.
    void resume();
    // Sorts what was dropped on the window into the wishes: a bundle, packages or a project.
    void takeDropped(const QStringList& paths);
};

} // namespace torchsetup
