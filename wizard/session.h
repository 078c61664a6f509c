#pragma once

#include "setup/install.h"
#include "setup/log.h"
#include "setup/repair.h"

namespace torchsetup {

enum class Goal { SetUp, Repair, Explain };

// What the pages share. Each page replaces what it owns whenever it is entered, so going back leaves nothing stale.
struct Session {
    Goal goal = Goal::SetUp;
    std::optional<MachineProfile> machine;
    Wishes wishes;
    std::optional<Plan> plan;

    QString prefixToRepair;
    std::optional<RepairPlan> repairPlan;

    std::optional<Checkup> outcome; // of the install or the repair
    std::vector<Note> notes;        // that came up on the way
    QString cacheFolder;
    Log log;
};

} // namespace torchsetup
