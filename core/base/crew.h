#pragma once

#include "base/result.h"
#include "base/task.h"

#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace torchsetup {

// Jobs that run side by side and fail together: the first error cancels the others.
class Crew {
public:
    using Job = std::function<Result<>(const Task&)>;

    explicit Crew(const Task& parent);
    ~Crew();

    void start(Job job);
    // Runs a job on the calling thread, as a member of the crew.
    void run(const Job& job);
    // Waits for all, and gives the error that stopped them.
    Result<> finish();

private:
    std::stop_source stopAll_;
    std::stop_callback<std::function<void()>> parentStopped_;
    Task task_;
    std::mutex mutex_;
    std::optional<Error> firstError_;
    std::vector<std::jthread> threads_;
};

} // namespace torchsetup
