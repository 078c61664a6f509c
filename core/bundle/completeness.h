#pragma once

#include "base/result.h"
#include "resolve/build.h"

namespace torchsetup {

// Proves from the wheels' own metadata that on the build's system and Python each fits, and finds all that it needs
// among the others. It shares no code with pip, which chose them.
Result<> checkComplete(const QStringList& wheelPaths, const Build& build);

} // namespace torchsetup
