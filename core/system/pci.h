#pragma once

#include <QString>

#include <vector>

namespace torchsetup {

struct DisplayDevice {
    int vendorId = 0;
    int deviceId = 0;
    QString name; // what the system calls it: generic or empty when it has no driver
    bool hasDriver = false;

    // Absent: known from earlier, and not on the bus now.
    enum class State { Normal, Disabled, Failed, AwaitsRestart, Absent };
    State state = State::Normal;
    QString driverVersion; // on Windows
};

// Every PCI display device that the system knows, with a driver or without.
std::vector<DisplayDevice> displayDevices();

} // namespace torchsetup
