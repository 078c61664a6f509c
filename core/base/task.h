#pragma once

#include "base/note.h"

#include <QString>

#include <chrono>
#include <functional>
#include <stop_token>

namespace torchsetup {

// What TORCH_SETUP_TIMEOUT_SCALE multiplies the longest waits by; 1 without it.
double timeoutScale();

// What long work needs from whoever started it. The callbacks may be called from several threads at once.
struct Task {
    std::stop_token stop;
    std::function<void(const QString& line)> log = [](const QString&) {};
    std::function<void(const Note&)> notify = [](const Note&) {};
    std::function<bool()> isPaused = [] { return false; };
    std::function<void(const QString& file)> announceDownload = [](const QString&) {};
    // What a plan is doing now, while there are no steps yet to show progress by.
    std::function<void(const QString& sentence)> announceWork = [](const QString&) {};

    bool isCancelled() const { return stop.stop_requested(); }
    // Returns early, with false, when the task is cancelled.
    bool sleep(std::chrono::milliseconds duration) const;
    Task stoppedBy(std::stop_token other) const {
        return {std::move(other), log, notify, isPaused, announceDownload, announceWork};
    }
};

} // namespace torchsetup
