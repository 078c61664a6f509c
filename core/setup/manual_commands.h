#pragma once

#include "setup/plan.h"

namespace torchsetup {

// The conda and pip commands that would do by hand what the plan does.
QStringList manualCommands(const Plan& plan);

// What to type to start the environment's Python.
QString commandToStart(const Environment& environment);

} // namespace torchsetup
