#pragma once

#include "plan/step.h"

namespace torchsetup {

// With its shortcut, kernel and registry entry. Files that the user put in its folder stay.
Step removeEnvironmentStep(const QString& prefix);
// For a folder in which a kill has left nothing of ours but the lock.
Step removeLeftoversStep(const QString& prefix);
// For an environment whose folder the user has deleted.
Step forgetEnvironmentStep(const QString& prefix);
Step undoInstallStep(const QString& prefix);
Step undoChangeStep(const QString& prefix);
// Before a new environment is made where a killed install left one.
Step clearHalfMadeStep(const QString& prefix);

} // namespace torchsetup
