#pragma once

#include "base/json.h"
#include "base/task.h"
#include "catalog/catalog_build.h"
#include "catalog/causes.h"
#include "catalog/companions.h"
#include "catalog/fixes.h"
#include "catalog/packages.h"
#include "catalog/pages.h"
#include "catalog/projects.h"
#include "catalog/radeons.h"
#include "catalog/toolkits.h"

#include <QHash>
#include <QRegularExpression>

#include <optional>
#include <vector>

namespace torchsetup {

// A fault or a surprise of some releases.
struct KnownIssue {
    QString code;
    Version firstRelease;
    Version lastRelease;
    std::optional<Os> os;
    QString package; // applies only when this is installed too
    bool avoid = false;
    BilingualText text;
};

// A version of CUDA, with the drivers that it needs.
struct CudaRelease {
    struct Drivers {
        Version minimum; // under minor-version compatibility
        Version native;  // the first that implements this CUDA in full
    };

    Version cuda;
    Drivers onWindows;
    Drivers onLinux;
    Version newestCapability;
    // Of a CUDA that is newer than the catalog, the drivers are only lower bounds, and the cards are not known.
    bool isKnown = true;
    bool hasKnownMajor = true;

    const Drivers& drivers(Os os) const { return os == Os::Windows ? onWindows : onLinux; }
};

// The driver with which NVIDIA ended its support of some old cards.
struct LastDriver {
    Version upToCapability;
    Version driver;
};

// The compute capability of the cards whose names match.
struct GpuNameRule {
    QRegularExpression pattern;
    std::vector<Version> capabilities; // several when the name alone cannot decide
};

// The chip behind a range of PCI device ids.
struct GpuChip {
    int firstDeviceId = 0;
    int lastDeviceId = 0;
    QString chip;
    QString architecture;
    Version capability;
};

// The glibc that Linux builds need from one release on.
struct GlibcNeed {
    Version fromRelease;
    QStringList variants; // empty for all
    Version glibc;
};

// What exists. docs/catalog.md describes the files under resources/catalog/ that it is read from.
struct Catalog {
    std::vector<CatalogBuild> builds; // newest release first
    Version defaultPython;
    Version lastChannelRelease; // of the pytorch conda channel
    std::vector<KnownIssue> knownIssues;
    int cudnnRefusesOldCardsFrom = 0; // as cuDNN counts: 91100 for 9.11
    Version cudnnOldestCapability;
    std::vector<GlibcNeed> glibcNeeds;
    Version vcRuntimeFromRelease;
    Version vcRuntimeNeeded;
    QStringList vcRuntimeFiles; // as wildcards
    QHash<QString, QString> sha256ByFileName;
    std::vector<CudaRelease> cudaReleases; // oldest first
    std::vector<LastDriver> lastDrivers;
    std::vector<GpuNameRule> gpuNames;
    std::vector<GpuChip> gpuChips;
    QHash<QString, QString> nvidiaNameByDeviceId; // four hexadecimal digits, in lower case
    QRegularExpression intelXpuNames;
    std::vector<std::pair<int, int>> intelXpuDeviceIds;
    Radeons radeons;
    PackageFacts packages;
    ProjectFacts projects;
    Companions companions;
    std::vector<KnownCause> causes;
    FixFacts fixes;
    Pages pages;
    Toolkits toolkits;
    Json sources;         // in the form of a TORCH_SETUP_SOURCES file
    QString defaultIndex; // pip's own

    const KnownCause* findCause(const QString& code) const;
    std::optional<CudaRelease> findCuda(const Version& cuda) const;
    // For the CUDA of one of the builds.
    Version minimumDriver(const Version& cuda, Os os) const {
        return findCuda(cuda).value_or(CudaRelease()).drivers(os).minimum;
    }
    Version glibcNeededBy(const CatalogBuild& build) const;
    const GpuChip* findChip(int nvidiaDeviceId) const;
    const GpuNameRule* findGpuName(const QString& name) const;
    // The newest CUDA that a driver implements in full.
    std::optional<Version> cudaOfDriver(const Version& driver, Os os) const;
    // Nothing while NVIDIA still makes new drivers for such a card.
    std::optional<Version> lastDriverFor(const Version& capability) const;
};

// What every operation is given: the catalog, which never changes, and the task that it serves.
struct Context {
    const Catalog& catalog;
    Task task;
};

} // namespace torchsetup
