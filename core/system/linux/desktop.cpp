#include "system/desktop.h"

// Linux serves for development and for servers, which have no taskbar and do not sleep.
namespace torchsetup {

StayAwake::StayAwake() = default;
StayAwake::~StayAwake() = default;

void showTaskbarProgress(quintptr /*window*/, TaskbarState /*state*/, double /*fraction*/) {}

} // namespace torchsetup
