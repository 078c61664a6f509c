#pragma once

#include "base/result.h"
#include "base/task.h"

#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>
#include <vector>

namespace torchsetup {

// Jobs that run side by side and fail together: the first error cancels the others.
class TaskGroup {
public:
    using Job = std::function<Result<>(const Task&)>;

    explicit TaskGroup(const Task& parent);
    ~TaskGroup();

    void start(Job job);
    // Runs a job on the calling thread, as a member of the group.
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

// Runs job(index, task) for each index below `count`, in order and at most `limit` at a time, until one fails.
Result<> forEachInParallel(size_t count, size_t limit, const Task& task,
                           const std::function<Result<>(size_t, const Task&)>& job);

// The same for a job that gives a value. An exception in one is thrown again here.
template <class Items, class Job>
auto parallelMap(const Items& items, size_t limit, const Job& job) {
    static_assert(!std::is_same_v<decltype(job(items[0])), bool>, "threads would share the words of a vector<bool>");
    std::vector<decltype(job(items[0]))> results(items.size());
    const auto done = forEachInParallel(results.size(), limit, {}, [&](size_t index, const Task&) {
        results[index] = job(items[static_cast<typename Items::size_type>(index)]);
        return Result<>();
    });
    if (!done) {
        throw std::runtime_error(done.error().detail.toStdString());
    }
    return results;
}

} // namespace torchsetup
