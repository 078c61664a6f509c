#pragma once

#include "base/result.h"
#include "resolve/rules.h"

namespace torchsetup {

// Why no build works, with the builds that come nearest.
struct Conflict {
    Error error; // why the filter cannot be met, and what to change
    std::vector<Build> nearest;
};

// For an input that has no working build.
Conflict explainConflict(const ResolverInput& input, const MachineProfile& profile);

Conflict unidentifiedCardConflict(const ResolverInput& input, const MachineProfile& profile);

Suggestion useCpuBuild();

// What to do about a driver that is there but does not work, the most particular first; empty for one that is missing.
QString driverAdvice(const MachineProfile& profile);

} // namespace torchsetup
