#include "system/pci.h"

#include <QDir>

namespace torchsetup {

std::vector<DisplayDevice> displayDevices() {
    constexpr int displayClass = 0x03;
    std::vector<DisplayDevice> devices;
    for (const QFileInfo& entry : QDir("/sys/bus/pci/devices").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QDir device(entry.filePath());
        const auto number = [&](const char* name) {
            QFile file(device.filePath(name));
            return file.open(QIODevice::ReadOnly) ? file.readAll().trimmed().toInt(nullptr, 16) : 0;
        };
        if (number("class") >> 16 == displayClass) {
            devices.push_back({number("vendor"), number("device"), {}, device.exists("driver")});
        }
    }
    return devices;
}

} // namespace torchsetup
