#include "system/pci.h"

#include <QRegularExpression>
#include <QSettings>

#include <windows.h>

#include <cfgmgr32.h>
#include <regstr.h>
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

QString driverVersionOf(HDEVINFO devices, SP_DEVINFO_DATA& device) {
    const QString key = property(devices, device, SPDRP_DRIVER);
    const QSettings driver(R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Class\)" + key,
                           QSettings::NativeFormat);
    return key.isEmpty() ? QString() : driver.value("DriverVersion").toString();
}

DisplayDevice::State stateOf(HDEVINFO devices, SP_DEVINFO_DATA& device) {
    using enum DisplayDevice::State;
    ULONG status = 0;
    ULONG problem = 0;
    if (CM_Get_DevNode_Status(&status, &problem, device.DevInst, 0) == CR_NO_SUCH_DEVINST) {
        return Absent;
    }
    DWORD flags = 0;
    SetupDiGetDeviceRegistryPropertyW(devices, &device, SPDRP_CONFIGFLAGS, nullptr, reinterpret_cast<PBYTE>(&flags),
                                      sizeof flags, nullptr);
    if (problem == CM_PROB_DISABLED || (flags & CONFIGFLAG_DISABLED) != 0) {
        return Disabled;
    }
    if (problem == CM_PROB_NEED_RESTART || (status & DN_NEED_RESTART) != 0) {
        return AwaitsRestart;
    }
    if (problem == CM_PROB_HARDWARE_DISABLED || problem == CM_PROB_PHANTOM) {
        return Absent;
    }
    // Code 28, no driver, is no failure.
    return problem == CM_PROB_FAILED_POST_START || problem == CM_PROB_FAILED_START || problem == CM_PROB_FAILED_ADD ||
                   problem == CM_PROB_DRIVER_FAILED_LOAD
               ? Failed
               : Normal;
}

} // namespace

std::vector<DisplayDevice> displayDevices() {
    static const QRegularExpression pciId(R"(VEN_([0-9A-F]{4})&DEV_([0-9A-F]{4}))");
    std::vector<DisplayDevice> found;
    // All classes: a laptop's card with no driver is a "3D Video Controller" outside the Display class.
    HDEVINFO devices = SetupDiGetClassDevsW(nullptr, L"PCI", nullptr, DIGCF_ALLCLASSES);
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
                             !service.isEmpty() && service.compare("BasicDisplay", Qt::CaseInsensitive) != 0,
                             stateOf(devices, device), driverVersionOf(devices, device)});
        }
    }
    SetupDiDestroyDeviceInfoList(devices);
    return found;
}

} // namespace torchsetup
