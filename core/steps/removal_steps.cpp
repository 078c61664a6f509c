#include "steps/removal_steps.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/cache/store.h"
#include "environment/change/deletion.h"
#include "environment/change/journal.h"
#include "environment/change/lock.h"
#include "environment/change/swap.h"
#include "environment/integration/registration.h"
#include "environment/integration/user_conda.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "environment/python/base_python.h"
#include "packages/export/frozen_environment.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

Result<> undoChange(const QString& folder, const Task& task) {
    Journal journal(folder, task);
    const auto registration = Registration::of(folder);
    if (journal.wasInterrupted()) {
        const auto wentBack = journal.rollBack();
        if (!wentBack) {
            return failureOf(wentBack);
        }
        if (!*wentBack) {
            return fail(codes::changedSince, Text::tr("The change that was cut off can no longer be undone."),
                        Text::tr("Nothing was undone. Use Repair if the environment does not work."));
        }
    } else if (const auto undone = journal.undo(); !undone || !*undone) {
        return undone.map([](bool) {});
    }
    remember(folder, LastAction::Undo);
    forgetResult(folder);
    if (registration && !Registration::of(folder)) {
        registration->remove();
    }
    return {};
}

Result<> removeEmptiedFolder(const QString& prefix, const Task& task) {
    Store(cacheFolderFor(prefix)).prune();
    deleteReleasedLinks(prefix);
    if (!QDir().rmdir(prefix) && !entriesOf(prefix).isEmpty()) {
        task.notify({"files-kept", Note::Level::Info,
                     Text::tr("%1 also holds files of yours, which are kept.").arg(nativePath(prefix))});
    }
    return {};
}

// Saves a requirements.txt, since a removal cannot be undone. On a full drive it is skipped.
void keepPackageList(const QString& prefix, const Context& context) {
    const auto environment = Environment::open(prefix);
    const auto python =
        environment && !isHalfMade(prefix) ? askPythonFacts(environment->python(), context.task) : std::nullopt;
    if (!python) {
        return;
    }
    const SourceList sources = sourcesFor({}, ViaPip(), context.catalog).value_or(SourceList());
    const FrozenEnvironment frozen = freeze(*environment, python->version, sources, context.catalog);
    const QString file = stateFolder() + "/removed/" + QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss-zzz") +
                         "/requirements.txt";
    // This list stays on this computer, so it can name folders and files too.
    const QStringList lines = QStringList{frozen.requirementsText().trimmed()} + frozen.localLines();
    if (writeFileAndFolders(file, lines.join('\n').toUtf8() + '\n')) {
        context.task.notify(
            {"package-list-kept", Note::Level::Info,
             Text::tr("To get the same packages again, set up PyTorch with this file as the project: %1")
                 .arg(nativePath(file))});
    }
}

Result<> removeEnvironment(const QString& prefix, const Context& context) {
    const Task& task = context.task;
    TRY(whileLockedOrFull(prefix, [&]() -> Result<> {
        TRY(checkNotInUse(prefix));
        keepPackageList(prefix, context);
        TRY(deleteEnvironmentFiles(prefix, Packages::All, task));
        deleteRecord(prefix);
        return {};
    }));
    return removeEmptiedFolder(prefix, task);
}

Result<> clearHalfMade(const QString& prefix, const Task& task) {
    // Another install may have finished there since the plan was made.
    if (!isHalfMade(prefix)) {
        return folderNotEmpty(prefix);
    }
    TRY(deleteEnvironmentFiles(prefix, Packages::Ours, task));
    return OwnFiles().saveIn(prefix);
}

} // namespace

Step removeEnvironmentStep(const QString& prefix) {
    return {.info = {"remove-environment",
                     Text::tr("Remove the environment in %1, with every package in it").arg(nativePath(prefix))},
            .phase = Phase::System,
            .run = [prefix](RunState& state, const Task& task) {
                return removeEnvironment(prefix, {state.catalog, task});
            }};
}

Step removeLeftoversStep(const QString& prefix) {
    Step step = removeEnvironmentStep(prefix);
    step.run = [prefix](RunState&, const Task& task) -> Result<> {
        TRY(whileLockedOrFull(prefix, [&] {
            QDir().rmdir(ownFolderIn(prefix));
            return Result<>();
        }));
        return removeEmptiedFolder(prefix, task);
    };
    return step;
}

Step forgetEnvironmentStep(const QString& prefix) {
    const auto run = [prefix](RunState&, const Task&) {
        if (const auto registration = Registration::leftBy(prefix)) {
            registration->remove();
        }
        setKnownToConda(prefix, false);
        forget(prefix);
        Store(cacheFolderFor(prefix)).prune();
        return Result<>();
    };
    return {
        .info = {"forget-environment",
                 Text::tr("Remove the shortcut and the entries of %1, whose folder is gone").arg(nativePath(prefix))},
        .phase = Phase::Finish,
        .run = run};
}

Step undoInstallStep(const QString& prefix) {
    Step step = removeEnvironmentStep(prefix);
    step.info.id = "undo-install";
    return step;
}

Step undoChangeStep(const QString& prefix) {
    return {.info = {"undo-repair", Text::tr("Put %1 back as it was before the last change").arg(nativePath(prefix))},
            .phase = Phase::System,
            .run = [prefix](RunState&, const Task& task) {
                return whileLockedOrFull(prefix, [&] { return undoChange(prefix, task); });
            }};
}

Step clearHalfMadeStep(const QString& prefix) {
    return {
        .info = {"clear-half-made",
                 Text::tr("Clear what an interrupted install left in %1; your own files stay").arg(nativePath(prefix))},
        .phase = Phase::System,
        .run = [prefix](RunState&, const Task& task) {
            return whileLockedOrFull(prefix, [&] { return clearHalfMade(prefix, task); });
        }};
}

} // namespace torchsetup
