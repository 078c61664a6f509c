#pragma once

#include "base/task.h"
#include "setup/log.h"

#include <QObject>

#include <list>
#include <thread>

namespace torchsetup {

// Runs one job at a time off the GUI thread. Starting another drops the first, without waiting for it.
class Worker : public QObject {
public:
    explicit Worker(Log& log) : log_(log) {}

    // `work` takes a Task and must own what it reads. `done` gets its result, on the GUI thread.
    template <class Work, class Done>
    void run(Work work, Done done) {
        drop();
        isBusy_ = true;
        const auto thread = threads_.emplace(threads_.end());
        *thread = std::jthread([this, work, done, thread, job = currentJob_](const std::stop_token& stop) {
            auto result = work(Task{stop, [this](const QString& line) { log_.add(line); }});
            QMetaObject::invokeMethod(this, [this, done, thread, job, result = std::move(result)] {
                threads_.erase(thread);
                if (job == currentJob_) {
                    isBusy_ = false;
                    done(result);
                }
            });
        });
    }

    bool isBusy() const { return isBusy_; }

    // The job is told to stop, and still reports how it ended.
    void cancel() {
        for (std::jthread& thread : threads_) {
            thread.request_stop();
        }
    }

    // The job is told to stop, and is not heard of again.
    void drop() {
        cancel();
        ++currentJob_;
        isBusy_ = false;
    }

private:
    Log& log_;
    int currentJob_ = 0;
    bool isBusy_ = false;
    std::list<std::jthread> threads_;
};

} // namespace torchsetup
