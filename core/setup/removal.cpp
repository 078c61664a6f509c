#include "setup/removal.h"

#include "base/text.h"
#include "python/registration.h"
#include "setup/environment_files.h"
#include "setup/environment_lock.h"
#include "setup/journal.h"
#include "setup/locations.h"
#include "setup/records.h"
#include "setup/swap.h"

#include <QDir>

namespace torchsetup {
namespace {

Result<> undoRepair(const QString& folder, const Task& task) {
    Journal journal(folder, task);
    const auto registration = Registration::of(folder);
    if (journal.wasInterrupted()) {
        const auto wentBack = journal.rollBack();
        if (!wentBack) {
            return failureOf(wentBack);
        }
        if (!*wentBack) {
            return fail("changed-since", Text::tr("The change that was cut off can no longer be undone."),
                        Text::tr("Nothing was undone. Use Repair if the environment does not work."));
        }
    } else if (const auto undone = journal.undo(); !undone) {
        return undone;
    }
    remember(folder, LastAction::Undo);
    if (registration && !Registration::of(folder)) {
        registration->withdraw();
    }
    return {};
}

} // namespace

Result<Step> planRemoval(const QString& prefix) {
    const QString folder = environmentFolderOf(prefix);
    if (!readRecord(folder).value_or(EnvironmentRecord()).madeHere) {
        return fail("not-ours",
                    Text::tr("Torch Setup did not make %1, so it will not remove it.").arg(nativePath(folder)),
                    Text::tr("Remove it with the program that made it, such as: conda env remove"));
    }
    return Step{"remove-environment",
                Text::tr("Remove the environment in %1, with every package in it").arg(nativePath(folder))};
}

Result<> removeEnvironment(const QString& prefix, const Task& task) {
    const QString folder = environmentFolderOf(prefix);
    const auto removed = planRemoval(folder).and_then([&](const Step&) { return checkNotInUse(folder); }).and_then([&] {
        return whileLocked(folder, [&] {
            return deleteEnvironmentFiles(folder, Packages::All, task).map([&] { deleteRecord(folder); });
        });
    });
    if (removed && !QDir().rmdir(folder) &&
        !QDir(folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot)) {
        task.tell({"files-kept", Note::Level::Info,
                   Text::tr("%1 also holds files of yours, which are kept.").arg(nativePath(folder))});
    }
    return removed;
}

Result<Step> planUndo(const QString& prefix) {
    const QString folder = environmentFolderOf(prefix);
    if (const Journal journal(folder);
        !isHalfMade(folder) && (journal.wasInterrupted() || journal.hasFinishedChange())) {
        return Step{"undo-repair", Text::tr("Put %1 back as it was before the last change").arg(nativePath(folder))};
    }
    if (const auto removal = planRemoval(folder); removal && (isHalfMade(folder) || wasLastInstalled(folder))) {
        if (const QStringList added = packagesAddedByUser(folder); !added.isEmpty()) {
            return fail("changed-since",
                        Text::tr("Undoing the install would also delete the packages that were added since: %1")
                            .arg(added.join(", ")),
                        Text::tr("To delete the environment with them, remove it."));
        }
        return Step{"undo-install", removal->summary};
    }
    return fail("nothing-to-undo",
                Text::tr("There is no install or repair to take back in %1.").arg(nativePath(folder)),
                Text::tr("Only the last install or repair that Torch Setup made in a folder can be undone."));
}

Result<> undo(const QString& prefix, const Task& task) {
    const QString folder = environmentFolderOf(prefix);
    return planUndo(folder).and_then([&](const Step& step) {
        return step.id == "undo-repair" ? whileLocked(folder, [&] { return undoRepair(folder, task); })
                                        : removeEnvironment(folder, task);
    });
}

} // namespace torchsetup
