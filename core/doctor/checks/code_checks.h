#pragma once

#include "doctor/project_check.h"

namespace torchsetup {

// What no import shows: names that the installed versions lack, the code's own asserts, modules that are not compiled,
// and what fails only on Windows. `needed` are the packages that the project depends on.
Result<> checkCode(const Project& project, const Environment& environment, const Inventory& inventory,
                   const QSet<QString>& needed, const Context& context, ProjectCheck& result);

} // namespace torchsetup
