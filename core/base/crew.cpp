#include "base/crew.h"

namespace torchsetup {

Crew::Crew(const Task& parent)
    : parentStopped_(parent.stop, [this] { stopAll_.request_stop(); }), task_(parent.stoppedBy(stopAll_.get_token())) {}

Crew::~Crew() {
    stopAll_.request_stop();
}

void Crew::start(Job job) {
    threads_.emplace_back([this, job = std::move(job)] { run(job); });
}

void Crew::run(const Job& job) {
    if (const Result<> result = job(task_); !result) {
        const std::scoped_lock lock(mutex_);
        if (!firstError_) {
            firstError_ = result.error();
        }
        stopAll_.request_stop();
    }
}

Result<> Crew::finish() {
    for (std::jthread& thread : threads_) {
        thread.join();
    }
    threads_.clear();
    return firstError_ ? Failed(*firstError_) : Result<>();
}

} // namespace torchsetup
