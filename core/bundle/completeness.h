#pragma once

#include "base/result.h"
#include "resolve/build.h"

namespace torchsetup {

// Proves from the wheels' own metadata that on the build's system and Python each fits, and finds all that it needs
// among the others. It does not rely on the solver that chose them.
Result<> checkComplete(const QStringList& wheelPaths, const Build& build);

} // namespace torchsetup
