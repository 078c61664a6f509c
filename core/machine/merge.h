#pragma once

#include "machine/profile.h"

namespace torchsetup {

struct Reading {
    QString origin; // a probe or a file
    MachineProfile profile;
};

// Joins readings of one machine, the most trusted first. Where they disagree, the earlier one wins and the
// disagreement becomes a problem.
MachineProfile mergeReadings(const std::vector<Reading>& readings);

} // namespace torchsetup
