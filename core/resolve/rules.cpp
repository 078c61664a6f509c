#include "resolve/rules.h"

#include "machine/capability.h"
#include "resolve/caveats.h"

#include <algorithm>

namespace torchsetup {
namespace {

using enum Note::Level;

// The nearest to the default, and of two the older; nothing when the filter leaves none that the build has.
std::optional<Version> bestPython(const CatalogBuild& entry, const ResolverInput& input) {
    const int usual = input.catalog->defaultPython.part(1);
    std::optional<Version> best;
    for (int minor = entry.oldestPython.part(1); minor <= entry.newestPython.part(1); ++minor) {
        if ((!best || std::abs(minor - usual) < std::abs(best->part(1) - usual)) &&
            input.filter.allows(entry, Version(3, minor))) {
            best = Version(3, minor);
        }
    }
    return best;
}

Build makeConcrete(const CatalogBuild& entry, const ResolverInput& input) {
    const BuildFilter& filter = input.filter;
    Build build{entry, filter.python.value_or(bestPython(entry, input).value_or(entry.oldestPython)),
                entry.accelerator.kind, input.hardware.glibc};
    std::erase_if(build.packages, [&](const PinnedPackage& package) {
        return package.name != "torch" && !filter.packages.contains(package.name);
    });
    build.gfxTargets.removeIf([&](const QString& target) { return !input.hardware.gfxTargets().contains(target); });
    return build;
}

Note rejection(const QString& code, const QString& message) {
    return {code, Blocker, message};
}

std::optional<Note> rejectForCuda(const Build& build, const Hardware& hardware, const CudaRelease& cuda) {
    if (!hardware.wantsCuda()) {
        return rejection("no-nvidia-gpu", Text::tr("This build needs an NVIDIA card that PyTorch supports."));
    }
    for (const Card& card : hardware.cards) {
        if (!architecturesServe(build.architectures, card.capability)) {
            return rejection("no-kernels", Text::tr("This build has no code for %1.").arg(card.name));
        }
    }
    if (!hardware.driver) {
        return rejection("no-driver", Text::tr("This build needs NVIDIA's driver."));
    }
    if (!cuda.hasKnownMajor && hardware.driversCuda && hardware.driversCuda->part(0) < cuda.cuda.part(0)) {
        return rejection("driver-too-old", Text::tr("This build needs a driver for CUDA %1, and yours is for %2.")
                                               .arg(cuda.cuda.text(), hardware.driversCuda->text()));
    }
    if (const Version& floor = cuda.drivers(build.os).minimum; *hardware.driver < floor) {
        return rejection("driver-too-old", Text::tr("This build needs driver %1 or newer, and yours is %2.")
                                               .arg(floor.text(), hardware.driver->text()));
    }
    return std::nullopt;
}

std::optional<Note> rejectForRocm(const Build& build, const Hardware& hardware) {
    if (hardware.radeons.empty()) {
        return rejection("no-amd-gpu", Text::tr("This build needs a Radeon card that AMD supports."));
    }
    for (const auto& [gpu, chip] : hardware.radeons) {
        if (!build.gfxTargets.contains(chip.target)) {
            return rejection("no-kernels", Text::tr("This build has no code for %1.").arg(displayName(gpu)));
        }
    }
    return std::nullopt;
}

std::optional<Note> rejectForHardware(const Build& build, const Hardware& hardware, const Catalog& catalog) {
    switch (build.accelerator.kind) {
    case Accelerator::Kind::Cuda:
        return rejectForCuda(build, hardware,
                             catalog.findCuda(build.accelerator.runtime.value_or(Version())).value_or(CudaRelease()));
    case Accelerator::Kind::Rocm:
        return rejectForRocm(build, hardware);
    case Accelerator::Kind::Xpu:
        if (!hardware.hasXpu) {
            return rejection("no-intel-gpu", Text::tr("This build needs an Intel Arc GPU."));
        }
        break;
    case Accelerator::Kind::Cpu:
        break;
    }
    return std::nullopt;
}

std::optional<Note> rejectForGlibc(const Build& build, const Catalog& catalog) {
    if (const Version needed = catalog.glibcNeededBy(build); build.glibc && *build.glibc < needed) {
        return rejection("glibc-too-old",
                         Text::tr("This build needs a Linux with glibc %1 or newer, and this one has %2.")
                             .arg(needed.text(), build.glibc->text()));
    }
    return std::nullopt;
}

std::optional<Note> rejectForPythonOrSupply(const Build& build, const Availability& availability) {
    if (const Version python = build.python.firstTwoParts();
        python < build.oldestPython || python > build.newestPython) {
        return rejection("python-unsupported",
                         Text::tr("This build is for Python %1 to %2, not %3.")
                             .arg(build.oldestPython.text(), build.newestPython.text(), python.text()));
    }
    if (availability.onlyPypi && !build.isServedByPypi()) {
        return rejection("not-on-pypi",
                         Text::tr("PyPI has only the %1 build of this version.").arg(build.pypiAccelerator.title()));
    }
    if (availability.missing.contains(build.label())) {
        return rejection("not-on-sources", Text::tr("No source that could be reached has this build."));
    }
    return std::nullopt;
}

// Among builds of one release: the newest CUDA that the driver has in full, else the nearest above it.
auto rankOf(const Candidate& candidate) {
    const Build& build = candidate.build;
    const int cuda = cudaOrder(build);
    return std::tuple(!build.isNightly(), !candidate.isLastResort, !build.isProvisional, build.release,
                      build.isNightly() ? build.date : QDate(), candidate.isNative, candidate.isNative ? cuda : -cuda,
                      build.accelerator.runtime);
}

} // namespace

int cudaOrder(const CatalogBuild& build) {
    const auto cuda = build.accelerator.cuda();
    return cuda ? 100 * cuda->part(0) + cuda->part(1) : 0;
}

Candidate evaluate(const CatalogBuild& entry, const ResolverInput& input) {
    Candidate candidate{.build = makeConcrete(entry, input)};
    candidate.rejection = rejectForHardware(candidate.build, input.hardware, *input.catalog);
    if (!candidate.rejection) {
        candidate.rejection = rejectForGlibc(candidate.build, *input.catalog);
    }
    if (!candidate.rejection) {
        candidate.rejection = rejectForPythonOrSupply(candidate.build, input.availability);
    }
    if (!candidate.rejection) {
        addCaveats(candidate, entry, input);
    }
    return candidate;
}

bool matchesPins(const CatalogBuild& entry, const ResolverInput& input) {
    const BuildFilter& filter = input.filter;
    const Accelerator wanted = filter.accelerator.value_or(Accelerator{input.hardware.usualKind()});
    // Nightly builds are in the catalog only where they may be needed.
    return entry.os == input.hardware.os && filter.allows(entry.release) && (!filter.nightly || entry.isNightly()) &&
           wanted.covers(entry.accelerator) &&
           (filter.python ? filter.allows(entry, filter.python->firstTwoParts())
                          : bestPython(entry, input).has_value());
}

std::vector<Candidate> workingBuilds(const ResolverInput& input) {
    std::vector<Candidate> working;
    for (const CatalogBuild& entry : input.catalog->builds) {
        if (matchesPins(entry, input)) {
            if (Candidate candidate = evaluate(entry, input); !candidate.rejection) {
                working.push_back(std::move(candidate));
            }
        }
    }
    std::ranges::stable_sort(working, std::greater(), rankOf);
    return working;
}

} // namespace torchsetup
