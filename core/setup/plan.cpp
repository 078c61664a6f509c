#include "setup/plan.h"

#include "base/files.h"
#include "download/downloader.h"
#include "python/micromamba.h"
#include "setup/locations.h"
#include "setup/records.h"
#include "setup/workspace.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// Round figures from real installs. Linux's CUDA builds keep their libraries in separate wheels.
qint64 estimatedWheelBytes(const Build& build) {
    const bool isCuda = cudaOfVariant(build.variant).has_value();
    return (isCuda && build.os == Os::Windows ? 2800 : build.variant == "cpu" ? 200 : 800) * mebibyte;
}

qint64 estimatedOtherBytes(const Build& build) {
    const bool hasSeparateLibraries = build.variant == "xpu" || (build.os == Os::Linux && build.variant != "cpu");
    return (hasSeparateLibraries ? 2200 : 70) * mebibyte;
}

EnvironmentKind kindFor(const MachineProfile& machine, const Wishes& wishes) {
    const bool prefersVenv = !wishes.basePython.isEmpty() ||
                             (hostOs == Os::Linux && machine.targetOs() == Os::Linux && Micromamba::locate().isEmpty());
    return wishes.environmentKind.value_or(prefersVenv ? EnvironmentKind::Venv : EnvironmentKind::Conda);
}

// A conda environment brings its own runtime; a venv relies on the system's.
void noteOldVcRuntime(Plan& plan) {
    const Catalog& catalog = shippedCatalog();
    const auto& system = plan.machine.system;
    if (plan.environmentKind == EnvironmentKind::Venv && plan.build().os == Os::Windows && system &&
        (!system->vcRuntime ||
         (plan.build().release >= catalog.vcRuntimeFromRelease && system->vcRuntime < catalog.vcRuntimeNeeded))) {
        plan.selection.advice.notes.push_back(
            {"vc-runtime-outdated", Note::Level::Warning,
             Text::tr("In a venv, this PyTorch needs a newer Visual C++ runtime than this PC has. Install it from "
                      "https://aka.ms/vc14/vc_redist.x64.exe, or use a conda environment.")});
    }
}

} // namespace

std::vector<Step> Plan::steps() const {
    const QString python = build().python.firstTwoParts().text();
    const QString create = environmentKind == EnvironmentKind::Conda
                               ? Text::tr("Create a conda environment with Python %1")
                               : Text::tr("Create a venv with Python %1");
    return {{"create-environment", create.arg(python)},
            {"download-torch", Text::tr("Download %1").arg(build().title())},
            {"download-dependencies", Text::tr("Download the packages that it needs")},
            {"install-packages", Text::tr("Install them in the environment")},
            {"verify", Text::tr("Check that PyTorch computes")}};
}

std::optional<qint64> Plan::wheelBytes() const {
    qint64 bytes = 0;
    for (const RemoteFile& wheel : selection.wheels) {
        if (!wheel.size) {
            return std::nullopt;
        }
        bytes += *wheel.size;
    }
    return selection.wheels.empty() ? std::nullopt : std::optional(bytes);
}

qint64 Plan::estimatedDownloadBytes() const {
    return wheelBytes().value_or(estimatedWheelBytes(build())) + estimatedOtherBytes(build());
}

qint64 Plan::estimatedDiskBytes() const {
    constexpr qint64 pythonBytes = 400 * mebibyte;
    qint64 cached = 0;
    for (const RemoteFile& wheel : selection.wheels) {
        cached += wheel.size.value_or(0) - Downloader::bytesMissing(wheel, Workspace::wheelsIn(cacheFolderFor(prefix)));
    }
    // The wheels unpack to about twice their size.
    return 3 * estimatedDownloadBytes() - cached + pythonBytes;
}

Result<Plan> makePlan(const MachineProfile& machine, const Wishes& wishes, PlanFor purpose, const Task& task) {
    const auto sources = sourcesFor(wishes);
    if (!sources) {
        return failureOf(sources);
    }
    if (wishes.gpu >= machine.gpus.size()) {
        return wrongUsage("no-such-gpu", Text::tr("This computer has no GPU with that number."),
                          Text::tr("\"torch-setup detect\" lists them, from 0."));
    }
    Plan plan{.machine = machine,
              .wishes = wishes,
              .sources = *sources,
              .environmentKind = kindFor(machine, wishes),
              .prefix = wishes.prefix.isEmpty() ? defaultPrefix() : tidyPath(wishes.prefix)};
    // A venv has the version of the Python that it is made from. Mere advice needs no Python.
    if (plan.environmentKind == EnvironmentKind::Venv && machine.targetOs() == hostOs && purpose != PlanFor::Files) {
        const auto base = findBasePython(wishes.basePython, wishes.python, task);
        if (base) {
            plan.basePython = *base;
            plan.wishes.python = base->version.firstTwoParts();
        } else if (purpose == PlanFor::ThisComputer || !wishes.basePython.isEmpty()) {
            return failureOf(base);
        }
    }
    QString python = plan.basePython ? plan.basePython->executable : QStandardPaths::findExecutable("python3");
    python = python.isEmpty() ? QStandardPaths::findExecutable("python") : python;
    return selectBuild(machine, plan.wishes, sources->torch, python, task).map([&](const Selection& selection) {
        plan.selection = selection;
        if (selection.advice.build) {
            noteOldVcRuntime(plan);
        }
        return plan;
    });
}

Result<> checkLocation(const Plan& plan) {
    const QFileInfo folder(plan.prefix);
    const QString shown = nativePath(plan.prefix);
    const auto holdsAnything = [&] {
        return !QDir(plan.prefix).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
    };
    if (folder.isFile() || (folder.isDir() && holdsAnything() && !isHalfMade(plan.prefix))) {
        return fail("folder-not-empty",
                    Text::tr("%1 already holds files, and Torch Setup will not overwrite them.").arg(shown),
                    Environment::open(plan.prefix)
                        ? Text::tr("Choose a new folder. To check or mend the PyTorch in this one, use Repair.")
                        : Text::tr("Choose an empty folder or a new one."));
    }
    static const QRegularExpression forbidden(hostOs == Os::Windows ? R"([<>"|?*;]|(?<!^.):)" : ":");
    if (const auto match = forbidden.match(plan.prefix); match.hasMatch()) {
        return fail("bad-folder-name",
                    Text::tr("An environment's folder cannot have %1 in its path.").arg(match.captured()),
                    Text::tr("Choose another name."));
    }
    if (!canCreateIn(plan.prefix)) {
        return cannotWrite(plan.prefix, {});
    }
    if (const qint64 needed = plan.estimatedDiskBytes(); needed > freeSpace(plan.prefix)) {
        return notEnoughSpace(plan.prefix, needed);
    }
    return {};
}

} // namespace torchsetup
