#pragma once

#include <QtGlobal>

namespace torchsetup {

// While one lives, the PC does not go to sleep by itself. It must end on the thread that made it.
class StayAwake {
public:
    StayAwake();
    ~StayAwake();
    Q_DISABLE_COPY_MOVE(StayAwake)
};

enum class TaskbarState { Idle, Busy, Running, Paused, Failed };

// Shows progress, from 0 to 1, on the window's taskbar button. Call it on the GUI thread.
void showTaskbarProgress(quintptr window, TaskbarState state, double fraction);

} // namespace torchsetup
