#include "setup/repair_plan.h"

#include "python/base_python.h"
#include "python/pip_settings.h"
#include "python/registration.h"
#include "setup/journal.h"
#include "setup/kept_mirrors.h"
#include "setup/locations.h"
#include "setup/own_program.h"
#include "setup/path_limit.h"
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
    (name.project == "torch"         ? plan.build.torch
     : name.project == "torchvision" ? plan.build.torchvision
                                     : plan.build.torchaudio) = name.version;
    plan.steps.push_back({"replace-" + name.project, summary});
}

Result<> chooseNewBuild(RepairPlan& plan, const Request& request, const Task& task) {
    const Inventory& inventory = plan.checkup.verification.inventory;
    Result<> outcome;
    for (const Wishes& wishes : plan.treatment.newBuild) {
        const auto selection = request.select(wishes, task);
        if (!selection) {
            return failureOf(selection);
        }
        if (!selection->advice.build) {
            outcome = failureOf(selection->advice.build);
            continue;
        }
        plan.notes = selection->advice.notes;
        plan.reason = selection->advice.reason;
        plan.build = *selection->advice.build;
        // A project or a file can be what chose the CPU.
        if (plan.build.device == "cpu" && hardwareOf(plan.machine, shippedCatalog()).wantsCuda()) {
            plan.wishes.variant = "cpu";
        }

        for (const RemoteFile& wheel : selection->wheels) {
            const WheelName name = WheelName::parse(wheel.name).value_or(WheelName());
            const Distribution* present = inventory.find(name.project);
            const bool stays = (name.project != "torch" || plan.checkup.verification.ok()) && present != nullptr &&
                               present->isFromPip && present->version == name.version &&
                               !inventory.damagedFiles.contains(name.project) && !inventory.condaHas(name.project);
            if (!stays) {
                addWheel(plan, wheel);
            }
        }
        const bool numpyIsSettled = !plan.treatment.requirements.isEmpty() && plan.build.numpyBound.isEmpty();
        if (!numpyIsSettled && (!plan.wheels.empty() || !plan.checkup.verification.ok())) {
            plan.treatment.requirements << "numpy" + plan.build.numpyBound;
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
    for (Source& source : sources) {
        source.hasTrustedHashes = source.hasTrustedHashes || isFromPypi;
    }
    WheelFinder finder = finderFor(sources, plan.checkup.environment.python(), task);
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

bool isInstalled(const QString& text, const Inventory& inventory) {
    const auto requirement = Requirement::parse(text);
    const auto version = requirement ? leadingRelease(inventory.versionOf(requirement->name)) : std::nullopt;
    return version && requirement->range.allows(*version);
}

// Leaves only what the environment lacks.
void trimAdditions(RepairPlan& plan, CheckFor purpose) {
    const Verification& verification = plan.checkup.verification;
    const QString prefix = plan.checkup.environment.prefix;
    Additions& additions = plan.additions;
    if (additions.numpy != "numpy" + plan.build.numpyBound) {
        additions.requirements.prepend(additions.numpy);
    }
    additions.requirements.removeIf([&](const QString& text) { return isInstalled(text, verification.inventory); });
    const auto& toolkit = additions.toolkit;
    if (const auto there = readToolkitRecord(prefix);
        there && toolkit && there->cuda == toolkit->release.cuda && there->isSystem == toolkit->isSystem &&
        (there->hasCudnn || !toolkit->withCudnn) && !toolkit->visualStudioIntegration &&
        !verification.hasCause("toolkit-unusable") &&
        (!toolkit->compiler || QFile::exists(ownFolderIn(prefix) + "/compiler.cmd"))) {
        additions.toolkit.reset();
    }
    additions.vcRuntime = hostOs == Os::Windows &&
                          ((additions.vcRuntime && !plan.wheels.empty()) ||
                           verification.hasCause("vc-runtime-missing") || verification.hasCause("vc-runtime-outdated"));
    // A guard that is there must follow the versions, or it would pull the old ones back.
    additions.guard = !plan.wheels.empty() && (additions.guard || isGuarded(prefix));
    additions.mirrors = additions.mirrors && !hasKeptMirrors(prefix);
    const auto registration = Registration::of(prefix);
    additions.kernel = additions.kernel && !(registration && QFile::exists(registration->kernelFolder()));
    const bool lacksShortcut = registration && !QFile::exists(registration->shortcut()); // as after a kill
    additions.handsOver =
        additions.kernel || (purpose == CheckFor::Installing && (!plan.wheels.empty() || lacksShortcut));
    if (registration && registration->audience == Audience::Everyone && plan.wheels.empty() &&
        QFile::exists(sharedProgramFolder() + '/' + executableName("torch-setup"))) {
        additions.audience = Audience::ThisUser; // it is shared already
    }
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
    if (!plan.wheels.empty() || !treatment.requirements.isEmpty() || !treatment.reinstalls.isEmpty() ||
        !plan.additions.requirements.isEmpty() || (plan.additions.toolkit && !plan.additions.toolkit->isSystem)) {
        plan.steps.insert(plan.steps.begin(), {"download", Text::tr("Download the files, before anything is changed")});
    }
    plan.steps = plan.additions.around(
        plan.steps, {"verify", Text::tr("Check again, and put the old files back if it did not help")});
    if (plan.steps.size() == 1) {
        plan.steps.clear();
    }
}

} // namespace

Result<> checkPathLengths(const RepairPlan& plan) {
    const bool addsToolkit = plan.additions.toolkit && !plan.additions.toolkit->isSystem;
    if (plan.wheels.empty() && !addsToolkit) {
        return {};
    }
    const QString prefix = plan.checkup.environment.prefix;
    return checkPathLengths(prefix, cacheFolderForExisting(prefix),
                            {plan.build.release, addsToolkit ? CondaUse::Toolkit : CondaUse::None});
}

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

Result<RepairPlan> planRepair(const Checkup& checkup, const MachineProfile& machine, const Wishes& typed,
                              const Task& task, CheckFor purpose) {
    const Wishes wishes = withTidyPaths(typed);
    const auto sources = sourcesFor(wishes);
    if (!sources) {
        return failureOf(sources);
    }
    const auto& python = checkup.verification.inventory.python;
    if (wishes.python && python && wishes.python->firstTwoParts() != *python) {
        return wishesUnmet("python-unsupported",
                           Text::tr("This environment has Python %1, and that cannot be changed.").arg(python->text()),
                           Text::tr("Make a new environment with Torch Setup."));
    }
    Wishes forThisPython = wishes;
    forThisPython.python = python;
    const auto request = readRequest(machine, forThisPython, *sources, checkup.environment.python(), task);
    if (!request) {
        return failureOf(request);
    }
    if (request->wishes.viaConda || !request->condaFiles.empty()) {
        return wishesUnmet(
            "not-into-existing",
            Text::tr("conda can install torch only into a new environment, since its changes could not be undone."),
            Text::tr("Choose a new folder or name, or let pip install it."));
    }
    const Catalog& catalog = shippedCatalog();
    RepairPlan plan{
        checkup,
        machine,
        wishes,
        *sources,
        prescribe(checkup.verification, request->pinnedWishes(), catalog, hostOs, purpose == CheckFor::Installing),
        {},
        installedBuild(checkup.verification.inventory, catalog, hostOs),
        Text::tr("It is the build that this environment has.")};
    // What the user chose at the install still holds.
    const EnvironmentRecord record = readRecord(checkup.environment.prefix).value_or(EnvironmentRecord());
    for (Wishes& attempt : plan.treatment.newBuild) {
        attempt.variant = attempt.variant.isEmpty() && record.cpuWasChosen ? "cpu" : attempt.variant;
        attempt.gpu = attempt.gpu ? attempt.gpu : record.onlyGpu;
    }
    const auto chosen = plan.treatment.sameBuild ? findSameBuild(plan, *plan.treatment.sameBuild, task)
                                                 : chooseNewBuild(plan, *request, task);
    const bool isConda = QFile::exists(checkup.environment.prefix + "/conda-meta");
    return chosen.and_then([&] { return request->additionsFor(plan.build, isConda, plan.notes, task); })
        .map([&](const Additions& additions) {
            plan.additions = additions;
            trimAdditions(plan, purpose);
            addOtherSteps(plan);
            return plan;
        });
}

} // namespace torchsetup
