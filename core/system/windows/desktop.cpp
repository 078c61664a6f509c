#include "system/desktop.h"

#include <windows.h>

#include <shobjidl.h>

#include <array>

namespace torchsetup {

StayAwake::StayAwake() {
    SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
}

StayAwake::~StayAwake() {
    SetThreadExecutionState(ES_CONTINUOUS);
}

void showTaskbarProgress(quintptr window, TaskbarState state, double fraction) {
    // Qt has initialised COM on the GUI thread.
    static ITaskbarList3* const taskbar = [] {
        ITaskbarList3* list = nullptr;
        const HRESULT created = CoCreateInstance(CLSID_TaskbarList, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&list));
        return SUCCEEDED(created) && SUCCEEDED(list->HrInit()) ? list : nullptr;
    }();
    if (taskbar == nullptr) {
        return;
    }
    constexpr std::array flags{TBPF_NOPROGRESS, TBPF_INDETERMINATE, TBPF_NORMAL, TBPF_PAUSED, TBPF_ERROR};
    constexpr ULONGLONG steps = 1000;
    auto* const handle = reinterpret_cast<HWND>(window);
    if (state != TaskbarState::Idle && state != TaskbarState::Busy) {
        taskbar->SetProgressValue(handle, static_cast<ULONGLONG>(fraction * steps), steps);
    }
    taskbar->SetProgressState(handle, flags.at(static_cast<size_t>(state)));
}

} // namespace torchsetup
