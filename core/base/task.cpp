#include "base/task.h"

#include <condition_variable>
#include <mutex>

namespace torchsetup {

bool Task::sleep(std::chrono::milliseconds duration) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    return !isCancelled();
}

} // namespace torchsetup
