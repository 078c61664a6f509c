#include "machine/probes/driver_api.h"

#include "machine/probes/probe.h"
#include "machine/profile_json.h"
#include "system/host.h"

#include <QCoreApplication>
#include <QLibrary>

#include <array>

namespace torchsetup {
namespace {

// By full path on Windows, so that no copy in the working folder or on PATH is taken. Empty if it is not there.
QString fileOf(const QString& library) {
    if (hostOs == Os::Windows) {
        return nvidiaDriverFiles(library == "cuda" ? "nvcuda.dll" : "nvml.dll").value(0);
    }
    return library == "cuda" ? "libcuda.so.1" : "libnvidia-ml.so.1";
}

// Every function of both libraries returns a status, which is 0 for success.
class DriverLibrary {
public:
    static constexpr int absent = -1;

    explicit DriverLibrary(const QString& library) : library_(fileOf(library)) {}

    template <class... Arguments>
    int call(const char* name, Arguments... arguments) {
        const auto function = reinterpret_cast<int (*)(Arguments...)>(library_.resolve(name));
        return function != nullptr ? function(arguments...) : absent;
    }

private:
    QLibrary library_;
};

using TextBuffer = std::array<char, 256>;
constexpr int textLength = 255;

std::optional<Version> capabilityOf(int first, int second) {
    return first > 0 ? std::optional(Version(first, second)) : std::nullopt;
}

std::optional<qint64> mebibytesOf(quint64 bytes) {
    return bytes > 0 ? std::optional((static_cast<qint64>(bytes) + mebibyte / 2) / mebibyte) : std::nullopt;
}

Gpu describeCudaDevice(DriverLibrary& cuda, int device) {
    constexpr int capabilityMajorAttribute = 75;
    constexpr int capabilityMinorAttribute = 76;
    TextBuffer name{};
    size_t memory = 0;
    int first = 0;
    int second = 0;
    cuda.call("cuDeviceGetName", name.data(), textLength, device);
    cuda.call("cuDeviceTotalMem_v2", &memory, device);
    cuda.call("cuDeviceGetAttribute", &first, capabilityMajorAttribute, device);
    cuda.call("cuDeviceGetAttribute", &second, capabilityMinorAttribute, device);
    return {.name = name.data(), .computeCapability = capabilityOf(first, second), .memoryMib = mebibytesOf(memory)};
}

MachineProfile askCuda() {
    constexpr int linkStubOnly = 34;
    constexpr int noDevice = 100;
    constexpr int driverMismatch = 803;
    DriverLibrary cuda("cuda");
    MachineProfile reading;
    if (const int status = cuda.call("cuInit", 0U); status != 0) {
        if (status != DriverLibrary::absent && status != linkStubOnly) {
            reading.addDriverProblem(status == noDevice         ? "no-devices"
                                     : status == driverMismatch ? "nvml-version-mismatch"
                                                                : "driver-not-loaded");
        }
        return reading;
    }
    int version = 0;
    int count = 0;
    cuda.call("cuDriverGetVersion", &version);
    cuda.call("cuDeviceGetCount", &count);
    reading.cudaMax = cudaVersionOf(version);
    for (int index = 0; index < count; ++index) {
        if (int device = 0; cuda.call("cuDeviceGet", &device, index) == 0) {
            reading.gpus.push_back(describeCudaDevice(cuda, device));
        }
    }
    return reading;
}

Gpu describeNvmlDevice(DriverLibrary& nvml, void* device) {
    struct {
        quint64 total, free, used;
    } memory{};
    // nvmlPciInfo_t, with room for the fields that later versions append.
    struct {
        std::array<char, 16> legacyBusId;
        quint32 domain, bus, slot, deviceAndVendor;
        std::array<char, 128> rest;
    } pci{};
    TextBuffer name{};
    int first = 0;
    int second = 0;
    nvml.call("nvmlDeviceGetName", device, name.data(), unsigned{textLength});
    nvml.call("nvmlDeviceGetCudaComputeCapability", device, &first, &second);
    nvml.call("nvmlDeviceGetMemoryInfo", device, static_cast<void*>(&memory));
    const bool hasPciId = nvml.call("nvmlDeviceGetPciInfo_v3", device, static_cast<void*>(&pci)) == 0;
    return {.name = name.data(),
            .computeCapability = capabilityOf(first, second),
            .memoryMib = mebibytesOf(memory.total),
            .pciId = hasPciId ? pciIdOfCombined(pci.deviceAndVendor) : QString()};
}

QString problemOfNvmlStatus(int status) {
    static const QHash<int, QString> codes{
        {4, "insufficient-permissions"}, {15, "gpu-lost"}, {18, "nvml-version-mismatch"}};
    return codes.value(status, "driver-not-loaded");
}

MachineProfile askNvml() {
    DriverLibrary nvml("nvml");
    MachineProfile reading;
    if (const int status = nvml.call("nvmlInit_v2"); status != 0) {
        if (status != DriverLibrary::absent) {
            reading.addDriverProblem(problemOfNvmlStatus(status));
        }
        return reading;
    }
    TextBuffer driver{};
    int version = 0;
    unsigned count = 0;
    nvml.call("nvmlSystemGetDriverVersion", driver.data(), unsigned{textLength});
    nvml.call("nvmlSystemGetCudaDriverVersion_v2", &version);
    nvml.call("nvmlDeviceGetCount_v2", &count);
    reading.driver = Version::parse(driver.data());
    reading.cudaMax = cudaVersionOf(version);
    for (unsigned index = 0; index < count; ++index) {
        if (void* device = nullptr; nvml.call("nvmlDeviceGetHandleByIndex_v2", index, &device) == 0) {
            reading.gpus.push_back(describeNvmlDevice(nvml, device));
        } else {
            reading.addDriverProblem("gpu-lost");
        }
    }
    nvml.call("nvmlShutdown");
    return reading;
}

} // namespace

MachineProfile askDriverLibrary(const QString& library) {
    return library == "cuda" ? askCuda() : askNvml();
}

MachineProfile probeDriverLibrary(const QString& library, const Task& task) {
    if (fileOf(library).isEmpty()) {
        return {};
    }
    Command command{.program = commandLineProgram(), .arguments = {driverProbeCommand, library}, .logsOutput = false};
    // The profile is of the machine: every card, in nvidia-smi's order.
    command.environment.remove("CUDA_VISIBLE_DEVICES");
    command.environment.insert("CUDA_DEVICE_ORDER", "PCI_BUS_ID");
    const auto read = [&](const ProcessOutcome& outcome) {
        MachineProfile reading;
        const auto printed = profileFromJson(outcome.output, library);
        if (!printed) {
            reading.addDriverProblem("probe-crashed");
            return reading;
        }
        reading = *printed;
        // Worded again here, where the user's language is known.
        reading.problems.clear();
        for (const Problem& problem : printed->problems) {
            reading.addDriverProblem(problem.code);
        }
        return reading;
    };
    return runProbe(command, read, task);
}

} // namespace torchsetup
