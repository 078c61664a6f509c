#pragma once

#include "base/platform.h"
#include "base/result.h"
#include "base/version.h"

#include <optional>
#include <vector>

namespace torchsetup {

struct Gpu {
    QString vendor = "nvidia"; // or intel, amd, virtual, other
    QString name;
    bool nameTruncated = false;
    std::optional<Version> computeCapability;
    std::optional<qint64> memoryMib;
    QString pciId;                 // 10de:28e0
    std::optional<Version> driver; // of AMD's cards, on Windows

    bool isNvidia() const { return vendor == "nvidia"; }
    bool isAmd() const { return vendor == "amd"; }
    int deviceId() const { return pciId.section(':', 1).toInt(nullptr, 16); }
};

struct Problem {
    QString code;
    QString message;

    bool needsRestart() const { return code == "restart-pending" || code == "nvml-version-mismatch"; }
};

struct Drive {
    QString root;
    qint64 freeMib = 0;
};

struct CudaToolkit {
    Version version;
    QString folder;
};

struct SystemFacts {
    QString osName;
    qint64 memoryMib = 0;
    std::vector<Drive> drives;
    std::optional<Version> vcRuntime;
    std::optional<bool> longPaths;
    std::vector<CudaToolkit> cudaToolkits;
    bool isLaptop = false;
    bool hasSmartAppControl = false;
    bool isArm = false; // then this program and its Pythons are emulated
    QString scheduler;  // of a cluster: slurm, pbs or lsf
};

// What is known of a machine. Each probe fills one in part, and mergeReadings joins them.
struct MachineProfile {
    std::optional<Os> os;
    std::optional<Version> driver;
    std::optional<Version> cudaMax;
    std::vector<Gpu> gpus;
    std::vector<Problem> problems;
    std::optional<SystemFacts> system;
    std::optional<Version> glibc;
    QString processor; // of a Linux computer, as uname names it; empty when it is not known

    Os targetOs() const { return os.value_or(Os::Windows); }
    bool hasFacts() const { return driver || cudaMax || !gpus.empty(); }
    // The computer of a cluster at which its users sign in. The GPUs are in the others.
    bool isLoginNode() const;
    bool hasProblem(const QString& code) const;
    // Adds one of the problems that a driver can report, with its standard advice.
    void addDriverProblem(const QString& code);
};

// Refuses all but x86-64, by name.
Result<> checkProcessor(const QString& processor);

QString formatPciId(int vendorId, int deviceId);
// NVML and nvidia-smi give both ids in one number, the device's first.
QString pciIdOfCombined(quint32 deviceAndVendor);

// 12.6 for 12060, as the driver and cuda.h count.
std::optional<Version> cudaVersionOf(int number);

} // namespace torchsetup
