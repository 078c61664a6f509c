#include "machine/probes/system_probe.h"

#include "base/files.h"
#include "machine/probes/pe_version.h"
#include "system/disks.h"
#include "system/host.h"

#include <QFileInfo>
#include <QSet>
#include <QSysInfo>

namespace torchsetup {
namespace {

QString vendorOf(int vendorId) {
    static const QHash<int, QString> vendors{{0x10de, "nvidia"},  {0x8086, "intel"},   {0x1002, "amd"},
                                             {0x1414, "virtual"}, {0x15ad, "virtual"}, {0x80ee, "virtual"},
                                             {0x1234, "virtual"}, {0x1af4, "virtual"}, {0x1b36, "virtual"},
                                             {0x1ab8, "virtual"}, {0x1013, "virtual"}, {0x1d0f, "virtual"}};
    return vendors.value(vendorId, "other");
}

QString nameFromIds(const Gpu& gpu, const Catalog& catalog) {
    if (gpu.isNvidia()) {
        if (const QString name = catalog.nvidiaNameByDeviceId.value(gpu.pciId.section(':', 1)); !name.isEmpty()) {
            return "NVIDIA " + name;
        }
        if (const GpuChip* chip = catalog.findChip(gpu.deviceId())) {
            return QString("NVIDIA %1 (%2)").arg(chip->chip, chip->architecture);
        }
    }
    if (const RadeonChip* chip = gpu.isAmd() ? catalog.radeons.find(gpu.pciId, {}) : nullptr) {
        return QString("AMD Radeon (%1)").arg(chip->target);
    }
    static const QHash<QString, QString> brands{{"nvidia", "NVIDIA"}, {"intel", "Intel"}, {"amd", "AMD"}};
    return QString("%1 GPU (%2)").arg(brands.value(gpu.vendor, "PCI"), gpu.pciId);
}

std::vector<CudaToolkit> installedToolkits() {
    static const QRegularExpression definition(R"(#define CUDA_VERSION (\d+))");
    std::vector<CudaToolkit> toolkits;
    QSet<QString> seen{QString()};
    for (const QString& candidate : cudaToolkitFolders()) {
        const QString folder = QFileInfo(candidate).canonicalFilePath();
        if (seen.contains(folder) || !QFile::exists(folder + "/bin/" + executableName("nvcc"))) {
            continue;
        }
        seen << folder;
        const QString header = readText(folder + "/include/cuda.h", 16 * mebibyte).value_or(QString());
        if (const auto version = cudaVersionOf(definition.match(header).captured(1).toInt())) {
            toolkits.push_back({*version, folder});
        }
    }
    return toolkits;
}

} // namespace

MachineProfile readingOfDevices(const std::vector<DisplayDevice>& devices, const Catalog& catalog, bool isLaptop) {
    using enum DisplayDevice::State;
    const bool hasNvidiaCard = std::ranges::any_of(devices, [](const DisplayDevice& device) {
        return vendorOf(device.vendorId) == "nvidia" && device.state != Absent;
    });
    MachineProfile reading;
    for (const DisplayDevice& device : devices) {
        Gpu gpu{.vendor = vendorOf(device.vendorId), .pciId = formatPciId(device.vendorId, device.deviceId)};
        // A desktop's absent card was taken out; a laptop's cannot be.
        if (device.state == Absent && (!isLaptop || hasNvidiaCard || !gpu.isNvidia())) {
            continue;
        }
        gpu.name = device.hasDriver && !device.name.isEmpty() ? device.name : nameFromIds(gpu, catalog);
        // Under Windows' basic driver a second card often fails to start, and lacks nothing but its own.
        if (gpu.isNvidia() && device.state != Normal && (device.state != Failed || device.hasDriver)) {
            reading.addDriverProblem(device.state == Disabled ? "device-disabled"
                                     : device.state == Failed ? "device-failed"
                                     : device.state == Absent ? "gpu-switched-off"
                                                              : "restart-pending");
        } else if (gpu.isNvidia() && !device.hasDriver) {
            reading.problems.push_back({"no-driver", Text::tr("%1 has no NVIDIA driver.").arg(gpu.name)});
        } else if (gpu.isAmd() && !device.hasDriver) {
            reading.problems.push_back({codes::noAmdDriver, Text::tr("%1 has no driver.").arg(gpu.name)});
        } else if (gpu.isAmd()) {
            gpu.driver = Version::parse(device.driverVersion);
        }
        reading.gpus.push_back(gpu);
    }
    return reading;
}

SystemFacts probeSystem() {
    static const QSet<int> portableChassis{8, 9, 10, 11, 12, 14, 18, 21, 31, 32};
    SystemFacts facts{.osName = QSysInfo::prettyProductName(),
                      .memoryMib = hostMemory().physicalBytes / mebibyte,
                      .longPaths = longPathsEnabled(),
                      .cudaToolkits = installedToolkits(),
                      .isLaptop = portableChassis.contains(chassisType()),
                      .hasSmartAppControl = isSmartAppControlOn(),
                      .isArm = isArmComputer(),
                      .scheduler = clusterScheduler()};
    for (const QString& root : fixedDrives()) {
        facts.drives.push_back({root, std::max<qint64>(freeSpace(root), 0) / mebibyte});
    }
    if (const auto runtime = readPeVersion(systemLibraryFolder() + "/msvcp140.dll")) {
        facts.vcRuntime = runtime->fileVersion;
    }
    return facts;
}

} // namespace torchsetup
