#include "base/task.h"

#include <condition_variable>
#include <mutex>

namespace torchsetup {

double timeoutScale() {
    const double scale = qEnvironmentVariable("TORCH_SETUP_TIMEOUT_SCALE").toDouble();
    return scale > 0 ? std::min(scale, 100.0) : 1;
}

bool Task::sleep(std::chrono::milliseconds duration) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    return !isCancelled();
}

} // namespace torchsetup
