#include "download/connection_tuner.h"

#include <algorithm>

namespace torchsetup {

ConnectionTuner::ConnectionTuner(int ceiling) : ceiling_(ceiling), wanted_(std::min(2, ceiling)) {}

void ConnectionTuner::observe(double now, qint64 bytesSoFar, double latency) {
    if (now < measureFrom_) {
        return;
    }
    if (!window_) {
        window_ = {now, bytesSoFar};
    }
    // A quick look first, since the link is idle while we ramp up; a longer one each time that it may have misled.
    const double length = std::max(0.12 * (1 << std::min(setbacks_, 4)), 4 * latency);
    if (now - window_->start < length) {
        return;
    }
    const double speed = static_cast<double>(bytesSoFar - window_->bytes) / (now - window_->start);
    window_.reset();
    if (trial_) {
        // The new connections must bring at least a quarter of what the old ones did.
        const double added = static_cast<double>(wanted_) / trial_->connectionsBefore - 1;
        if (speed <= trial_->speedBefore * (1 + added / 4)) {
            wanted_ = trial_->connectionsBefore;
            rest(now);
            return;
        }
        trial_.reset();
    }
    if (wanted_ < ceiling_) {
        trial_ = {wanted_, speed};
        wanted_ = std::min(ceiling_, wasRefused_ ? wanted_ + 1 : wanted_ * 2);
        measureFrom_ = now + 0.02 + 3 * latency;
    }
}

void ConnectionTuner::backOff(double now, int served) {
    wanted_ = std::clamp(served, 1, wanted_);
    wasRefused_ = true;
    setbacks_ = std::max(setbacks_, 3);
    rest(now);
}

void ConnectionTuner::rest(double now) {
    measureFrom_ = now + 0.25 * (1 << std::min(setbacks_, 7));
    ++setbacks_;
    window_.reset();
    trial_.reset();
}

} // namespace torchsetup
