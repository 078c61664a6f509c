#pragma once

#include "advice/hardware.h"
#include "doctor/diagnosis.h"
#include "python/environment.h"
#include "python/installed.h"

#include <QMap>

namespace torchsetup {

struct Check {
    enum class Status { Pass, Warn, Fail, Skip };

    QString id;
    Status status = Status::Pass;
    QString detail;
};

struct Benchmark {
    double cpuGflops = 0;
    double gpuGflops = 0; // 0 when only the CPU was measured
};

// What repair needs to know of an environment.
struct Inventory {
    std::optional<Version> python;
    QString sitePackages;
    std::vector<Distribution> distributions;
    std::vector<CondaRecord> condaRecords;
    QString torchVariant;                    // cpu, xpu, rocm, cu126; empty when unknown
    QMap<QString, QStringList> damagedFiles; // by distribution
    QStringList shadowingScripts;            // the user's own torch.py and the like

    const Distribution* find(const QString& name) const;
    QString versionOf(const QString& name) const;
    bool condaHas(const QString& name) const;
};

struct Verification {
    std::vector<Check> checks;
    std::vector<Cause> causes;
    QStringList devices; // on which torch computed
    std::optional<Benchmark> benchmark;
    Inventory inventory;

    bool ok() const;
    bool hasCause(const QString& code) const;
    // One sentence.
    QString summary() const;
};

struct VerifyOptions {
    bool cpuWasChosen = false;
    std::optional<GpuId> onlyGpu;
    // A new environment keeps the bytecode of its first import, and its files need no second hashing.
    bool isFreshInstall = false;
    // Where a healthy torch may be, when this environment has none.
    QStringList otherEnvironments;
    // The first import of a CUDA build from a hard disk, under a virus scanner, takes minutes.
    std::chrono::seconds timeout{300};
};

// Proves the environment by computing in it. Fails only when cancelled or when there is nowhere to put the probe.
Result<Verification> verify(const Environment& environment, const MachineProfile& machine, const VerifyOptions& options,
                            const QString& temporaryFolder, const Task& task);

} // namespace torchsetup
