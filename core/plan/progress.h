#pragma once

#include "download/download_meter.h"
#include "plan/step.h"

#include <vector>

namespace torchsetup {

// How far a plan has come. Only the runner sets a step's state, and either face reads it when it likes.
class Progress {
public:
    enum class State { Waiting, Running, Done, Failed, Skipped };
    struct Entry {
        StepInfo step;
        State state = State::Waiting;
    };

    explicit Progress(const std::vector<StepInfo>& steps) {
        for (const StepInfo& step : steps) {
            entries_.push_back({step});
        }
    }

    void set(size_t index, State state) {
        const std::scoped_lock lock(mutex_);
        entries_.at(index).state = state;
    }
    std::vector<Entry> entries() const {
        const std::scoped_lock lock(mutex_);
        return entries_;
    }
    DownloadMeter& downloads() { return downloads_; }

private:
    mutable std::mutex mutex_;
    std::vector<Entry> entries_;
    DownloadMeter downloads_;
};

} // namespace torchsetup
