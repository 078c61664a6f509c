#include "resolve/caveats.h"

#include "catalog/learnt_builds.h"
#include "machine/capability.h"
#include "packaging/wheel_name.h"
#include "resolve/conflict.h"

namespace torchsetup {
namespace {

using enum Note::Level;

void addCudaCaveats(Candidate& candidate, const Hardware& hardware, const CudaRelease& cuda, const Version& driver) {
    if (!cuda.isKnown) {
        candidate.isNative = hardware.driversCuda >= cuda.cuda;
        return;
    }
    if (const Version& native = cuda.drivers(hardware.os).native; driver < native) {
        candidate.isNative = false;
        candidate.caveats.push_back(
            {"minor-version-compatibility", Info,
             Text::tr("Driver %1 is older than CUDA %2. PyTorch runs on it, but code that compiles "
                      "its own GPU kernels may need driver %3 or newer.")
                 .arg(driver.text(), cuda.cuda.text(), native.text())});
    }
    for (const Card& card : hardware.cards) {
        if (card.capability > cuda.newestCapability) {
            candidate.isLastResort = true;
            candidate.caveats.push_back(
                {"cuda-predates-gpu", Warning,
                 Text::tr("CUDA %1 is older than %2. Most things work, but some operations may fail.")
                     .arg(cuda.cuda.text(), card.name)});
        }
    }
}

void addReleaseCaveats(Candidate& candidate, const CatalogBuild& entry, const ResolverInput& input) {
    for (const KnownIssue& issue : input.catalog->knownIssues) {
        if (entry.release >= issue.firstRelease && entry.release <= issue.lastRelease &&
            issue.os.value_or(entry.os) == entry.os &&
            (issue.package.isEmpty() || candidate.build.packageNames().contains(issue.package))) {
            candidate.isLastResort = candidate.isLastResort || issue.avoid;
            candidate.caveats.push_back({issue.code, issue.avoid ? Warning : Info, issue.text.text()});
        }
    }
    candidate.isLastResort = candidate.isLastResort || entry.versionOf("torchvision").isEmpty();
    for (const QString& package : torchPackages()) {
        const bool matters =
            !input.catalog->packages.optionalCompanions.contains(package) || input.filter.packages.contains(package);
        if (matters && entry.versionOf(package).isEmpty()) {
            candidate.caveats.push_back(
                {"no-" + package, Warning, Text::tr("This build has no matching %1, so it is left out.").arg(package)});
        }
    }
}

void addRadeonCaveats(Candidate& candidate, const Hardware& hardware, const Catalog& catalog) {
    candidate.caveats.push_back(
        {"untested", Info, Text::tr("This is AMD's own build for Radeon cards. We have not tried it on a real one.")});
    if (hardware.isWindows10) {
        candidate.caveats.push_back(
            {"amd-needs-windows-11",
             Warning,
             Text::tr("AMD makes this build for Windows 11, and this computer has Windows 10. It may not work."),
             {useCpuBuild()}});
    }
    for (const auto& [gpu, chip] : hardware.radeons) {
        if (chip.support != RadeonChip::Support::Full) {
            candidate.caveats.push_back(
                {"amd-partly-supported", Warning,
                 Text::tr("AMD's build lacks some operations on %1, such as fused attention.").arg(displayName(gpu))});
        }
        // Never a reason to refuse: AMD numbers the drivers of older cards lower.
        if (gpu.driver && *gpu.driver < catalog.radeons.windowsDriver) {
            candidate.caveats.push_back(
                {"amd-driver", Warning,
                 Text::tr("AMD names driver %1 for this build, and yours is %2. That often works too. If it does not, "
                          "install the newest one: %3")
                     .arg(catalog.radeons.windowsDriver.text(), gpu.driver->text(), catalog.pages.amdDriver.text())});
        }
    }
}

Note noteOnLearnt(const CatalogBuild& entry, const LearntFacts& facts, const std::optional<CudaRelease>& cuda) {
    if (entry.isNightly()) {
        return {"nightly", Warning, Text::tr("This is a nightly build. It changes every day, and may have faults.")};
    }
    if (!entry.isProvisional) {
        return {"learnt", Info,
                Text::tr("This build is newer than Torch Setup, which has read what it needs from the build's files.")};
    }
    QString why = Text::tr("It is recommended from %1 on, when it is two weeks old.")
                      .arg(entry.date.addDays(daysUntilRecommended).toString(Qt::ISODate));
    if (facts.hasFailed) {
        why = Text::tr("It has failed its check on this computer.");
    } else if (facts.hasAssumedKernels) {
        why = Text::tr("It is assumed to support the same cards as the version before it.");
    } else if (cuda && !cuda->hasKnownMajor) {
        why = Text::tr("It is not known which driver CUDA %1 needs.").arg(cuda->cuda.text());
    }
    return {"untested", Warning, Text::tr("This build is newer than Torch Setup, and untested.") + Text::gap() + why};
}

} // namespace

void addCaveats(Candidate& candidate, const CatalogBuild& entry, const ResolverInput& input) {
    const auto version = entry.accelerator.cuda();
    const auto cuda = version ? input.catalog->findCuda(*version) : std::nullopt;
    if (cuda && input.hardware.driver) {
        addCudaCaveats(candidate, input.hardware, *cuda, *input.hardware.driver);
    }
    addReleaseCaveats(candidate, entry, input);
    if (entry.learnt) {
        candidate.caveats.push_back(noteOnLearnt(entry, *entry.learnt, cuda));
    }
    if (entry.accelerator.isRocm()) {
        addRadeonCaveats(candidate, input.hardware, *input.catalog);
    } else if (entry.accelerator.isXpu()) {
        candidate.caveats.push_back(
            {"untested", Warning,
             Text::tr("The Intel GPU build is untested by us, and needs a current Intel driver.")});
    }
}

std::vector<Note> notesOnOtherGpus(const MachineProfile& profile, const Catalog& catalog) {
    std::vector<Note> notes;
    for (const Gpu& gpu : profile.gpus) {
        const QString name = displayName(gpu);
        if (suitsXpu(gpu, catalog)) {
            notes.push_back({"intel-xpu",
                             Info,
                             Text::tr("%1 can use PyTorch's Intel GPU build, which is untested by us.").arg(name),
                             {{Text::tr("Choose that build."), "variant", "xpu"}}});
        } else if (radeonChipOf(gpu, catalog) != nullptr) {
            notes.push_back({"amd-gpu",
                             Info,
                             Text::tr("%1 can use AMD's build, but is too small to be faster than the CPU.").arg(name),
                             {{Text::tr("Choose that build."), "variant", "rocm"}}});
        } else if (gpu.isAmd()) {
            notes.push_back({"amd-gpu", Warning,
                             Text::tr("AMD's builds of PyTorch do not support %1, as far as Torch Setup knows. They "
                                      "are for the Radeon RX 5000 series and later.")
                                 .arg(name)});
        }
    }
    return notes;
}

} // namespace torchsetup
