#include "machine/detect.h"

#include "base/files.h"
#include "machine/capability.h"
#include "machine/merge.h"
#include "machine/probes/driver_api.h"
#include "machine/probes/nvcuda_dll.h"
#include "machine/probes/pe_version.h"
#include "machine/probes/smi_probe.h"
#include "machine/probes/system_probe.h"
#include "machine/profile_json.h"
#include "machine/smi/smi_output.h"
#include "system/host.h"
#include "system/restart.h"

#include <QRegularExpression>
#include <future>

namespace torchsetup {
namespace {

constexpr qint64 largestText = 16 * mebibyte;

Result<MachineProfile> readMachineFile(const QString& path) {
    if (isPeFile(path)) {
        return readNvidiaDll(path);
    }
    const auto bytes = readFile(path, largestText);
    if (!bytes) {
        return failureOf(bytes);
    }
    const QString text = decodeText(*bytes).trimmed();
    const QString next = Text::tr("On that PC, run \"nvidia-smi > gpu.txt\" and give gpu.txt.");
    if (text.isEmpty()) {
        return fail("file-empty", Text::tr("%1 is empty.").arg(nativePath(path)), next);
    }
    if (text.startsWith('{')) {
        return profileFromJson(text, nativePath(path));
    }
    if (auto profile = parseSmiOutput(text)) {
        // collect_env prints these two on Linux.
        static const QRegularExpression glibc(R"(Libc version: glibc-(\d+\.\d+))");
        static const QRegularExpression processor(R"(Python platform: Linux-\S*-(\w+)-with-)");
        profile->glibc = Version::parse(glibc.match(text).captured(1));
        profile->processor = processor.match(text).captured(1);
        return *profile;
    }
    return fail("file-unrecognised",
                Text::tr("%1 is not the output of nvidia-smi, a profile or nvcuda64.dll.").arg(nativePath(path)), next);
}

// Files stay behind when a driver is removed or stops, so they count only when nothing speaks against them.
bool driverIsDown(const MachineProfile& asked, const MachineProfile& devices) {
    return !asked.hasFacts() &&
           (asked.hasProblem("driver-not-loaded") || asked.hasProblem("nvml-version-mismatch") ||
            asked.hasProblem("insufficient-permissions") || asked.hasProblem("no-devices") ||
            std::ranges::any_of(devices.problems, [](const Problem& each) { return each.code != codes::noAmdDriver; }));
}

} // namespace

ProbeReadings readEveryProbe(const Catalog& catalog, const Task& task) {
    auto nvml = std::async(std::launch::async, probeDriverLibrary, "nvml", task);
    auto cuda = std::async(std::launch::async, probeDriverLibrary, "cuda", task);
    auto smiFields = std::async(std::launch::async, probeSmiFields, task);
    auto smiTable = std::async(std::launch::async, probeSmiTable, task);
    const SystemFacts system = probeSystem();
    const MachineProfile devices = readingOfDevices(displayDevices(), catalog, system.isLaptop);
    const MachineProfile dll = probeNvcudaDll();
    return {
        system,
        {{"NVML", nvml.get()}, {"CUDA", cuda.get()}, {"nvidia-smi", smiFields.get()}, {"nvidia-smi", smiTable.get()}},
        {"nvcuda64.dll", dll},
        {"PCI", devices}};
}

MachineProfile detectMachine(const Catalog& catalog, const Task& task) {
    const ProbeReadings probes = readEveryProbe(catalog, task);
    std::vector<Reading> readings{{{}, {.os = hostOs, .system = probes.system, .glibc = hostGlibc()}}};
    std::ranges::copy(probes.ofDriver, std::back_inserter(readings));
    if (!driverIsDown(mergeReadings(readings), probes.ofDevices.profile)) {
        readings.push_back(probes.ofDriverFile);
    }
    readings.push_back(probes.ofDevices);
    MachineProfile profile = mergeReadings(readings);
    if (profile.driver || profile.cudaMax) {
        std::erase_if(profile.problems, [](const Problem& problem) { return problem.code == "not-found"; });
    }
    // The system's own updates wait for a restart most of the time, and matter only while the driver is down.
    if (isMarkedForRestart() ||
        (!profile.driver && std::ranges::any_of(profile.gpus, &Gpu::isNvidia) && systemAwaitsRestart())) {
        profile.addDriverProblem("restart-pending");
    }
    for (Gpu& gpu : profile.gpus) {
        if (const auto capability = capabilityOf(gpu, catalog); capability && !capability->isAssumed) {
            gpu.computeCapability = capability->value;
        }
    }
    return profile;
}

Result<MachineProfile> readMachineFiles(const QStringList& paths) {
    std::vector<Reading> readings;
    for (const QString& path : paths) {
        const auto profile = readMachineFile(path);
        if (!profile) {
            return failureOf(profile);
        }
        readings.push_back({nativePath(path), *profile});
    }
    // What the running driver printed outranks a DLL, which may be an old copy and never lists a card.
    std::ranges::stable_partition(readings, [](const Reading& reading) { return !reading.profile.gpus.empty(); });
    return mergeReadings(readings);
}

} // namespace torchsetup
