#pragma once

#include <QtGlobal>

namespace torchsetup {

// Stops child processes from inheriting the socket.
void keepFromChildren(qintptr socket);

} // namespace torchsetup
