#pragma once

#include "base/result.h"
#include "base/task.h"
#include "setup/status.h"

namespace torchsetup {

// Only an environment that we made can be removed.
Result<Step> planRemoval(const QString& prefix);
// With its shortcut, kernel and registry entry. Files that the user put in its folder stay.
Result<> removeEnvironment(const QString& prefix, const Task& task);

// What undo would do; an error when there is nothing to take back.
Result<Step> planUndo(const QString& prefix);
Result<> undo(const QString& prefix, const Task& task);

} // namespace torchsetup
