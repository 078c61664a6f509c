#pragma once

#include "download/meter.h"

#include <vector>

namespace torchsetup {

struct Step {
    enum class State { Waiting, Running, Done };

    QString id;
    QString summary;
    State state = State::Waiting;
};

// How far a plan has come. Workers write it, several steps at once, and either face reads it when it likes.
class Status {
public:
    explicit Status(std::vector<Step> steps = {}) : steps_(std::move(steps)) {}

    void start(const QString& stepId) { set(stepId, Step::State::Running); }
    void finish(const QString& stepId) { set(stepId, Step::State::Done); }

    // Runs the work as a step, which is done if the work succeeds.
    template <class Work>
    auto during(const QString& stepId, Work work) {
        start(stepId);
        auto result = work();
        if (result) {
            finish(stepId);
        }
        return result;
    }

    std::vector<Step> steps() const {
        const std::scoped_lock lock(mutex_);
        return steps_;
    }
    DownloadMeter& downloads() { return downloads_; }

private:
    void set(const QString& stepId, Step::State state) {
        const std::scoped_lock lock(mutex_);
        for (Step& step : steps_) {
            step.state = step.id == stepId ? state : step.state;
        }
    }

    mutable std::mutex mutex_;
    std::vector<Step> steps_;
    DownloadMeter downloads_;
};

} // namespace torchsetup
