#pragma once

#include "project/code/reach.h"

namespace torchsetup {

// The places that fail only on Windows: NCCL, workers with no main guard, modules of Unix, and shell scripts.
std::vector<WindowsFault> findWindowsFaults(const Reach& reach, const std::vector<EntryPoint>& entries, CodeBase& code);

} // namespace torchsetup
