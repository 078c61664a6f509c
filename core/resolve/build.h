#pragma once

#include "base/note.h"
#include "catalog/catalog.h"

#include <QSet>

namespace torchsetup {

// A catalog build made concrete: one Python, and only the wanted companions and gfx targets.
struct Build : CatalogBuild {
    Version python;
    Accelerator::Kind computesOn = Accelerator::Kind::Cpu; // the CPU, for a CUDA build that only runs there
    std::optional<Version> glibc; // of the computer that it is for, which limits every wheel beside it

    // "PyTorch 2.14.1 (CUDA 12.6)"
    QString title() const;
    QString titleWithPython() const;
    // The same build as PyPI holds it: no local tag, and PyPI's one accelerator.
    Build asOnPypi() const;
    // On Linux PyPI's build is a CUDA one, which also runs without a GPU.
    bool isServedByPypi() const { return accelerator == pypiAccelerator || accelerator.isCpu(); }
    // The accelerator by which to ask for this build.
    Accelerator askedAs() const { return computesOn == Accelerator::Kind::Cpu ? Accelerator::cpu() : accelerator; }
    bool isUntested() const { return isProvisional || accelerator.isXpu() || accelerator.isRocm(); }
    // As requirements, such as torch==2.16.0+cu132.
    QStringList pins() const;
};

// What is known of the sources, given to the resolver as plain facts.
struct Availability {
    bool onlyPypi = false;
    QSet<QString> missing; // labels of builds that no reachable source has
};

// One build, judged for one machine.
struct Candidate {
    Build build;
    std::optional<Note> rejection; // why it cannot work here
    std::vector<Note> caveats;
    bool isLastResort = false; // it loads, but is chosen only when nothing else is left
    bool isNative = true;      // false under minor-version compatibility
};

} // namespace torchsetup
