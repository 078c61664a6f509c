#include "setup/repair_plan.h"

#include "python/base_python.h"
#include "setup/journal.h"
#include "setup/records.h"
#include "setup/selection.h"
#include "sources/wheel_finder.h"
#include "system/host.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

void addWheel(RepairPlan& plan, const RemoteFile& wheel) {
    const WheelName name = WheelName::parse(wheel.name).value_or(WheelName());
    const QString installed = plan.checkup.verification.inventory.versionOf(name.project);
    QString summary = Text::tr("Replace %1 %2 with %3").arg(name.project, installed, name.version);
    if (installed.isEmpty()) {
        summary = Text::tr("Install %1").arg(name.project + ' ' + name.version);
    } else if (installed == name.version) {
        summary = Text::tr("Install %1 %2 again").arg(name.project, name.version);
    }
    plan.wheels.push_back(wheel);
    plan.steps.push_back({"replace-" + name.project, summary});
}

Result<> chooseNewBuild(RepairPlan& plan, const Task& task) {
    const Inventory& inventory = plan.checkup.verification.inventory;
    Result<> outcome;
    for (const Wishes& wishes : plan.treatment.newBuild) {
        const auto selection =
            selectBuild(plan.machine, wishes, plan.sources.torch, plan.checkup.environment.python(), task);
        if (!selection) {
            return failureOf(selection);
        }
        if (!selection->advice.build) {
            outcome = failureOf(selection->advice.build);
            continue;
        }
        plan.notes = selection->advice.notes;
        plan.treatment.requirements << "numpy" + selection->advice.build->numpyBound;
        for (const RemoteFile& wheel : selection->wheels) {
            const WheelName name = WheelName::parse(wheel.name).value_or(WheelName());
            const Distribution* present = inventory.find(name.project);
            const bool companionStays = name.project != "torch" && present != nullptr && present->isFromPip &&
                                        present->version == name.version &&
                                        !inventory.damagedFiles.contains(name.project) &&
                                        !inventory.condaHas(name.project);
            if (!companionStays) {
                addWheel(plan, wheel);
            }
        }
        return selection->wheels.empty() ? noSourceReached(*selection) : Result<>();
    }
    return outcome;
}

Result<> findSameBuild(RepairPlan& plan, const Build& build, const Task& task) {
    const Inventory& inventory = plan.checkup.verification.inventory;
    // A build with no local tag came from PyPI.
    const bool isFromPypi =
        !inventory.versionOf("torch").contains('+') && plan.wishes.torchSources.isEmpty() && !plan.sources.pypi.empty();
    std::vector<Source> sources = isFromPypi ? plan.sources.pypi : plan.sources.torch;
    std::erase_if(sources,
                  [&](const Source& source) { return plan.wishes.offline && (source.isUrl() || source.isPypi()); });
    for (Source& source : sources) {
        source.hasTrustedHashes = source.hasTrustedHashes || isFromPypi;
    }
    const bool asksPip = std::ranges::any_of(sources, &Source::isPypi);
    WheelFinder finder(sources, asksPip ? pipDefaultIndex(plan.checkup.environment.python(), task) : QString(),
                       shippedCatalog());
    const FoundWheels found = finder.find(build, task);
    if (task.isCancelled()) {
        return cancelled();
    }
    if (found.status == FoundWheels::Status::Unreachable) {
        return noSourceReached({.unreachable = finder.complaints()});
    }
    if (found.files.empty()) {
        const QString missing = found.missingWheel.isEmpty() ? "torchaudio " + build.torchaudio : found.missingWheel;
        return fail("index-has-no-build",
                    Text::tr("No source that could be reached has %1 for Python %2.").arg(missing, build.python.text()),
                    Text::tr("Choose another source, or check that its address is the one for this build."));
    }
    for (const RemoteFile& wheel : found.files) {
        addWheel(plan, wheel);
    }
    return {};
}

void addOtherSteps(RepairPlan& plan) {
    const Treatment& treatment = plan.treatment;
    if (!treatment.requirements.isEmpty() && treatment.requirements != QStringList{"numpy"}) {
        plan.steps.push_back(
            {"bound-numpy", Text::tr("Install a NumPy that suits torch (%1)").arg(treatment.requirements.join(' '))});
    } else if (!treatment.requirements.isEmpty() && plan.steps.empty()) {
        plan.steps.push_back({"install-numpy", Text::tr("Install %1").arg("NumPy")});
    }
    if (!treatment.reinstalls.isEmpty()) {
        plan.steps.push_back(
            {"reinstall", Text::tr("Install again with pip: %1").arg(treatment.reinstalls.join(", "))});
    }
    if (treatment.demotesUserSite) {
        plan.steps.push_back(
            {"prefer-environment", Text::tr("Put this environment's packages before your personal ones")});
    }
    for (const QString& script : treatment.scriptsToRename) {
        plan.steps.push_back(
            {"rename-script",
             Text::tr("Rename your %1 to %2").arg(nativePath(script), QFileInfo(harmlessNameFor(script)).fileName())});
    }
    if (plan.steps.empty()) {
        return;
    }
    if (!plan.wheels.empty() || !treatment.requirements.isEmpty() || !treatment.reinstalls.isEmpty()) {
        plan.steps.insert(plan.steps.begin(), {"download", Text::tr("Download the files, before anything is changed")});
    }
    plan.steps.push_back({"verify", Text::tr("Check again, and put the old files back if it did not help")});
}

} // namespace

QString harmlessNameFor(const QString& script) {
    QString path = script;
    do {
        path = QFileInfo(path).path() + "/my_" + QFileInfo(path).fileName();
    } while (QFileInfo::exists(path));
    return path;
}

Failed antivirusSuspected(const QString& file) {
    const QStringList products = antivirusProducts();
    return fail("antivirus-removes-files",
                Text::tr("%1 was restored and has vanished again, so %2 is probably removing it.")
                    .arg(nativePath(file),
                         products.isEmpty() ? Text::tr("an antivirus program") : products.join(Text::tr(" or "))),
                Text::tr("Add the environment's folder to the antivirus program's exclusions, then run Repair again."));
}

Result<RepairPlan> planRepair(const Checkup& checkup, const MachineProfile& machine, const Wishes& wishes,
                              const Task& task) {
    const auto sources = sourcesFor(wishes);
    if (!sources) {
        return failureOf(sources);
    }
    const auto& python = checkup.verification.inventory.python;
    if (wishes.python && python && wishes.python->firstTwoParts() != *python) {
        return Failed(
            Error{"python-unsupported",
                  Text::tr("This environment has Python %1, and repair does not change that.").arg(python->text()),
                  Text::tr("Make a new environment with Torch Setup."),
                  {},
                  Failure::WishesUnmet});
    }
    RepairPlan plan{checkup, machine, wishes, *sources,
                    prescribe(checkup.verification, wishes, shippedCatalog(), hostOs)};
    // What the user chose at the install still holds.
    const EnvironmentRecord record = readRecord(checkup.environment.prefix).value_or(EnvironmentRecord());
    for (Wishes& attempt : plan.treatment.newBuild) {
        attempt.variant = attempt.variant.isEmpty() && record.cpuWasChosen ? "cpu" : attempt.variant;
        attempt.gpu = attempt.gpu ? attempt.gpu : record.onlyGpu;
    }
    const auto chosen =
        plan.treatment.sameBuild ? findSameBuild(plan, *plan.treatment.sameBuild, task) : chooseNewBuild(plan, task);
    return chosen.map([&] {
        addOtherSteps(plan);
        return plan;
    });
}

} // namespace torchsetup
