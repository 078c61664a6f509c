#pragma once

#include <QtGlobal>

#include <optional>

namespace torchsetup {

// Decides how many connections to keep to one mirror: it starts with two, and doubles while that helps.
// Times are seconds on any steady clock.
class ConnectionTuner {
public:
    explicit ConnectionTuner(int ceiling);

    int wanted() const { return wanted_; }
    void observe(double now, qint64 bytesSoFar, double latency);
    // The mirror refused a connection while it was serving this many.
    void backOff(double now, int served);
    // After a pause or an attempt on another mirror, which would read as slowness.
    void forgetMeasurement() { window_.reset(); }

private:
    struct Window {
        double start;
        qint64 bytes;
    };
    struct Trial {
        int connectionsBefore;
        double speedBefore;
    };

    void rest(double now);

    int ceiling_;
    int wanted_;
    bool wasRefused_ = false;
    int setbacks_ = 0;
    double measureFrom_ = 0;
    std::optional<Window> window_;
    std::optional<Trial> trial_;
};

} // namespace torchsetup
