#pragma once

#include "diagnosis/rules.h"
#include "environment/environment.h"
#include "environment/inventory/installed.h"
#include "resolve/hardware.h"

#include <QMap>

namespace torchsetup {

// One thing that was tried, and how it went.
struct Check {
    enum class Status { Pass, Warn, Fail, Skip };

    QString id;
    Status status = Status::Pass;
    QString detail;
};

// The speed of matrix products.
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
    std::optional<Accelerator> accelerator;  // of its torch
    QMap<QString, QStringList> damagedFiles; // by distribution
    QStringList unmetNeeds;                  // torch's requirements, where a library did not load
    bool hasMoved = false;                   // its launchers or its guard name another folder
    QStringList shadowingScripts;            // the user's own torch.py and the like
    QString hipDevices;                      // the numbers of the Radeons to compute on

    const Distribution* find(const QString& name) const;
    QString versionOf(const QString& name) const;
    bool condaHas(const QString& name) const;
    // A fault that was seen in the files, and not guessed from an error message.
    bool hasProvenFault() const { return !damagedFiles.isEmpty() || !unmetNeeds.isEmpty(); }
};

// Whether an environment computes, and if not, why.
struct Verification {
    std::vector<Check> checks;
    std::vector<Cause> causes;
    QStringList devices; // on which torch computed
    std::optional<Benchmark> benchmark;
    Inventory inventory;
    bool isFromLastCheck = false; // torch was not started, so this must not be reported as its health

    bool ok() const;
    bool hasFailed(const QString& checkId) const;
    bool hasCause(const QString& code) const;
    // Whether the catalog gives that remedy for one of its causes.
    bool callsFor(const QString& remedy) const;
    // One sentence.
    QString summary() const;
};

// True if a change gave a torch that did not load all of its files back, and it still fails for another reason.
bool hasUncoveredAnotherFault(const Verification& before, const Verification& after);

// Which of torch's files are read and compared with their hashes. The sizes of all are always compared.
enum class Hashing { None, ChangedFiles, AllFiles };

// How much torch must compute.
enum class Computing {
    Everything,
    Essentials,     // what a package that was added beside it could break
    UnlessUnchanged // nothing, where it computed at the last check and nothing has changed since
};

// What is known beforehand of the environment to verify.
struct VerifyOptions {
    bool cpuWasChosen = false;
    std::optional<GpuId> onlyGpu;
    // A new environment keeps the bytecode of its first import.
    bool isFreshInstall = false;
    // A later step makes the right Radeon the first one, so that is not asked for yet.
    bool choosesRadeonLater = false;
    Hashing hashing = Hashing::AllFiles;
    Computing computing = Computing::Everything;
    QString scriptFolder; // from which the user runs Python; empty for the current one
    // Where a healthy torch may be, when this environment has none.
    QStringList otherEnvironments;
};

// Proves the environment by computing in it. Fails only when cancelled or when there is nowhere to put the probe.
Result<Verification> verify(const Environment& environment, const MachineProfile& machine, const VerifyOptions& options,
                            const QString& temporaryFolder, const Context& context);

} // namespace torchsetup
