#include "system/pci.h"

#include <QRegularExpression>

#include <windows.h>

#include <setupapi.h>

#include <array>

namespace torchsetup {
namespace {

// The strings of a list property come joined by spaces.
QString property(HDEVINFO devices, SP_DEVINFO_DATA& device, DWORD which) {
    std::array<wchar_t, 4096> buffer{};
    DWORD bytes = 0;
    if (!SetupDiGetDeviceRegistryPropertyW(devices, &device, which, nullptr, reinterpret_cast<PBYTE>(buffer.data()),
                                           sizeof buffer, &bytes)) {
        return {};
    }
    return QString::fromWCharArray(buffer.data(), bytes / 2).replace(QChar::Null, ' ').trimmed();
}

} // namespace

std::vector<DisplayDevice> displayDevices() {
    static const QRegularExpression pciId(R"(VEN_([0-9A-F]{4})&DEV_([0-9A-F]{4}))");
    std::vector<DisplayDevice> found;
    // All classes: a laptop's card with no driver is a "3D Video Controller" outside the Display class.
    HDEVINFO devices = SetupDiGetClassDevsW(nullptr, L"PCI", nullptr, DIGCF_ALLCLASSES | DIGCF_PRESENT);
    if (devices == INVALID_HANDLE_VALUE) {
        return found;
    }
    SP_DEVINFO_DATA device{.cbSize = sizeof device};
    for (DWORD index = 0; SetupDiEnumDeviceInfo(devices, index, &device); ++index) {
        const QString ids =
            (property(devices, device, SPDRP_HARDWAREID) + ' ' + property(devices, device, SPDRP_COMPATIBLEIDS))
                .toUpper();
        const auto match = pciId.match(ids);
        if (match.hasMatch() && ids.contains("CC_03")) {
            const QString service = property(devices, device, SPDRP_SERVICE);
            found.push_back({match.captured(1).toInt(nullptr, 16), match.captured(2).toInt(nullptr, 16),
                             property(devices, device, SPDRP_DEVICEDESC),
                             !service.isEmpty() && service.compare("BasicDisplay", Qt::CaseInsensitive) != 0});
        }
    }
    SetupDiDestroyDeviceInfoList(devices);
    return found;
}

} // namespace torchsetup
