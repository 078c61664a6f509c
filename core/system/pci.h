#pragma once

#include <QString>

#include <vector>

namespace torchsetup {

struct DisplayDevice {
    int vendorId = 0;
    int deviceId = 0;
    QString name; // what the system calls it: generic or empty when it has no driver
    bool hasDriver = false;
};

// Every PCI display device that is present, with a driver or without.
std::vector<DisplayDevice> displayDevices();

} // namespace torchsetup
