#pragma once

#include "doctor/verification.h"

namespace torchsetup {

// In the environment's own terminal: runs nvcc and, where there is a host compiler, builds a CUDA extension.
Result<> checkToolkit(Verification& verification, const Environment& environment, const QString& temporaryFolder,
                      const Context& context);

} // namespace torchsetup
