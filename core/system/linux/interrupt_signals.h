#pragma once

#include <array>
#include <csignal>

namespace torchsetup {

// The signals that cancel a run.
inline constexpr std::array interruptSignals{SIGINT, SIGTERM, SIGHUP};

} // namespace torchsetup
