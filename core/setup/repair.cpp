#include "setup/repair.h"

#include "base/crew.h"
#include "base/files.h"
#include "formats/wheel_name.h"
#include "setup/locations.h"
#include "setup/prefix_claim.h"
#include "setup/swap.h"
#include "setup/wheel_supply.h"
#include "system/desktop.h"

#include <QDir>

namespace torchsetup {
namespace {

// Python runs this line at start, however it is started; an activation script would miss editors.
constexpr const char* userSiteLast =
    "import site, sys; sys.path.sort(key=lambda folder, personal=site.getusersitepackages(): "
    "folder.startswith(personal))\n";

QString prefixOf(const QString& typed) {
    const auto environment = Environment::open(tidyPath(typed));
    return environment ? environment->prefix : tidyPath(typed);
}

template <class Work>
auto whileLocked(const QString& prefix, Work work) -> decltype(work()) {
    QLockFile lock(lockPathIn(prefix));
    return lockEnvironment(lock, prefix).and_then(work);
}

QStringList missingFilesOf(const Inventory& inventory) {
    QStringList files;
    for (const QStringList& ofOne : inventory.damagedFiles) {
        files += ofOne;
    }
    files.removeIf([](const QString& file) { return QFile::exists(file); });
    return files;
}

Result<> checkNoneVanishedAgain(const QStringList& restored, const Inventory& inventory) {
    for (const QString& file : missingFilesOf(inventory)) {
        if (restored.contains(file)) {
            return antivirusSuspected(file);
        }
    }
    return {};
}

Result<QStringList> downloadAll(const RepairPlan& plan, const Workspace& workspace, DownloadMeter& meter,
                                const Task& task) {
    const Environment& environment = plan.checkup.environment;
    WheelSupply supply(rankedWheels(plan.wheels, workspace.wheels(), task), plan.sources, plan.wishes.offline,
                       workspace, meter);
    size_t count = plan.wheels.size();
    Crew crew(task);
    crew.start([&](const Task& member) { return supply.fetchTorch(member); });
    crew.run([&](const Task& member) -> Result<> {
        QStringList requirements = plan.treatment.requirements;
        // A companion must not bring another torch along.
        if (plan.treatment.sameBuild && plan.treatment.sameBuild->torch.isEmpty()) {
            requirements << "torch==" + plan.checkup.verification.inventory.versionOf("torch");
        }
        auto files = supply.listDependencies(environment, requirements, member);
        const auto again = files.and_then(
            [&](const auto&) { return supply.listAgain(environment, plan.treatment.reinstalls, member); });
        if (!again) {
            return failureOf(again);
        }
        const auto projectOf = [](const RemoteFile& file) { return file.name.section('-', 0, 0).toLower(); };
        for (const RemoteFile& file : *again) {
            if (std::ranges::find(*files, projectOf(file), projectOf) == files->end()) {
                files->push_back(file);
            }
        }
        count += files->size();
        return supply.fetchOthers(*files, member);
    });
    return crew.finish().and_then([&] { return count == 0 ? QStringList() : supply.landedAfter(0, task); });
}

Result<> stage(const RepairPlan& plan, const QStringList& wheels, const Journal& journal, const Workspace& workspace,
               const Task& task) {
    const Environment& environment = plan.checkup.environment;
    qint64 bytes = 0;
    for (const QString& wheel : wheels) {
        bytes += 2 * QFileInfo(wheel).size();
    }
    if (bytes > freeSpace(environment.prefix)) {
        return notEnoughSpace(environment.prefix, bytes);
    }
    Result<> staged;
    if (!wheels.isEmpty()) {
        staged = Pip(environment, workspace.temporary()).unpack(wheels, task, journal.stagingFolder());
    }
    if (staged && plan.treatment.demotesUserSite) {
        const QString site =
            QDir(environment.prefix).relativeFilePath(plan.checkup.verification.inventory.sitePackages);
        QDir(journal.stagingFolder()).mkpath(site);
        staged = writeFile(journal.stagingFolder() + '/' + site + "/torch-setup-environment-first.pth", userSiteLast);
    }
    if (staged && (!plan.wishes.variant.isEmpty() || plan.wishes.gpu)) {
        EnvironmentRecord record = readRecord(environment.prefix).value_or(EnvironmentRecord());
        record.cpuWasChosen = plan.wishes.variant.isEmpty() ? record.cpuWasChosen : plan.wishes.variant == "cpu";
        record.onlyGpu = plan.wishes.gpu ? plan.wishes.gpu : record.onlyGpu;
        staged = writeRecord(journal.stagingFolder(), record);
    }
    return staged;
}

Result<> swapIn(const RepairPlan& plan, const QStringList& wheels, Journal& journal) {
    const Inventory& inventory = plan.checkup.verification.inventory;
    QStringList packages;
    for (const QString& wheel : wheels) {
        packages << WheelName::parse(QFileInfo(wheel).fileName()).value_or(WheelName()).project.replace('.', '-');
    }
    auto renames = planSwap(plan.checkup.environment.prefix, inventory, packages, journal);
    for (const QString& script : plan.treatment.scriptsToRename) {
        renames.push_back({script, harmlessNameFor(script)});
    }
    return checkNotInUse(renames).and_then([&] { return journal.apply(renames, missingFilesOf(inventory)); });
}

// A fault that only the user can mend does not spoil a repair that mended the rest.
Result<> checkThatItHelped(const Verification& before, const Verification& after) {
    const auto wasThere = [&](const Cause& cause) { return before.hasCause(cause.code); };
    const bool onlyUsersFaultsLeft = !after.causes.empty() && after.causes.size() < before.causes.size() &&
                                     std::ranges::all_of(after.causes, wasThere) &&
                                     prescribe(after, {}, shippedCatalog(), hostOs).isEmpty();
    if (after.ok() || onlyUsersFaultsLeft) {
        return {};
    }
    return checkNoneVanishedAgain(missingFilesOf(before.inventory), after.inventory).and_then([&]() -> Result<> {
        const Error error = errorOf(after);
        return fail(
            "repair-did-not-help",
            Text::tr("The repair did not help, so the environment was put back as it was. %1").arg(error.message),
            error.next, error.detail);
    });
}

Result<Verification> change(const RepairPlan& plan, const QStringList& wheels, const MachineProfile& realMachine,
                            const Workspace& workspace, Status& status, const Task& task) {
    const auto forEachChange = [&](void (Status::*mark)(const QString&)) {
        for (const Step& step : plan.steps) {
            if (step.id != "download" && step.id != "verify") {
                (status.*mark)(step.id);
            }
        }
    };
    Journal journal(plan.checkup.environment.prefix);
    forEachChange(&Status::start);
    auto after = journal.begin()
                     .and_then([&] { return stage(plan, wheels, journal, workspace, task); })
                     .and_then([&] { return swapIn(plan, wheels, journal); })
                     .and_then([&] {
                         forEachChange(&Status::finish);
                         return status.during("verify", [&] {
                             return verifyAsRecorded(plan.checkup.environment, realMachine, plan.wishes, task);
                         });
                     });
    const auto kept = after.and_then([&](const Verification& verification) {
        return checkThatItHelped(plan.checkup.verification, verification).and_then([&] { return journal.finish(); });
    });
    if (!kept) {
        const auto restored = journal.rollBack();
        return failureOf(restored ? kept : restored);
    }
    remember(plan.checkup.environment.prefix, LastAction::Repair);
    return after;
}

} // namespace

Result<> recoverInterrupted(const QString& prefix, const Task& task) {
    const QString folder = prefixOf(prefix);
    if (!Journal(folder).wasInterrupted()) {
        return {};
    }
    return whileLocked(folder, [&] { return Journal(folder).rollBack(); }).map([&] {
        task.tell({"repair-rolled-back", Note::Level::Info,
                   Text::tr("An earlier repair was cut off, so the environment was first put back as it was.")});
    });
}

Result<Verification> repair(const RepairPlan& plan, const MachineProfile& realMachine, Status& status,
                            const Task& task) {
    const QString prefix = plan.checkup.environment.prefix;
    Journal journal(prefix);
    if (const auto intact = checkNoneVanishedAgain(journal.restoredFiles(), plan.checkup.verification.inventory);
        !intact) {
        journal.forgetRestoredFiles(); // stops this attempt, not the one after the user has dealt with it
        return failureOf(intact);
    }
    const StayAwake awake;
    const auto workspace = Workspace::open(cacheFolderForExisting(prefix));
    if (!workspace) {
        return failureOf(workspace);
    }
    return status.during("download", [&] { return downloadAll(plan, **workspace, status.downloads(), task); })
        .and_then([&](const QStringList& wheels) {
            return whileLocked(prefix, [&] { return change(plan, wheels, realMachine, **workspace, status, task); });
        })
        .map_error(withDiagnosis);
}

Result<Step> planUndo(const QString& prefix) {
    const QString folder = prefixOf(prefix);
    if (const Journal journal(folder); journal.wasInterrupted() || journal.hasFinishedRepair()) {
        return Step{"undo-repair", Text::tr("Put %1 back as it was before the last repair").arg(nativePath(folder))};
    }
    if (const auto record = readRecord(folder);
        record && record->madeHere && (!record->isComplete || wasLastInstalled(folder))) {
        return Step{"undo-install",
                    Text::tr("Remove the environment in %1, with every package in it").arg(nativePath(folder))};
    }
    return fail("nothing-to-undo",
                Text::tr("There is no install or repair to take back in %1.").arg(nativePath(folder)),
                Text::tr("Only the last install or repair that Torch Setup made in a folder can be undone."));
}

Result<> undo(const QString& prefix) {
    const QString folder = prefixOf(prefix);
    const auto step = planUndo(folder);
    if (!step) {
        return failureOf(step);
    }
    const auto undone = whileLocked(folder, [&]() -> Result<> {
        if (Journal journal(folder); step->id == "undo-repair") {
            return journal.wasInterrupted() ? journal.rollBack()
                                            : journal.undo().map([&] { remember(folder, LastAction::Undo); });
        }
        if (!writeRecord(folder, {.madeHere = true, .isComplete = false}) || !removeEnvironmentFiles(folder)) {
            return fail("files-in-use", Text::tr("A running program is using %1.").arg(nativePath(folder)),
                        Text::tr("Close Python, Jupyter and your editor, then try again."));
        }
        QDir(ownFolderIn(folder)).removeRecursively();
        forget(folder);
        return {};
    });
    QDir().rmdir(folder); // only if it is now empty
    return undone;
}

} // namespace torchsetup
