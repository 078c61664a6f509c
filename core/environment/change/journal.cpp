#include "environment/change/journal.h"

#include "base/files.h"
#include "base/text.h"
#include "environment/activation.h"
#include "environment/change/kept_files.h"
#include "environment/change/stored_change.h"
#include "environment/pip_settings.h"
#include "system/file_tree.h"

#include <QDir>
#include <QRegularExpression>

#include <array>

namespace torchsetup {
namespace {

// The journal's file has one of these names, which tells how far it has come.
constexpr const char* appliedName = "/journal.json";
constexpr const char* takingOutName = "/undoing.json";
constexpr const char* restoringName = "/restoring.json";
constexpr const char* expiredName = "/expired.json";
constexpr const char* restoredListName = "/restored.txt";

Result<StoredChange> readChange(const QString& prefix, const QString& folder, const char* name) {
    return JournalFile::read(folder + name, prefix).map([&](const JournalFile& file) {
        return StoredChange(prefix, folder, file);
    });
}

int numberOfUndo(const QString& folder) {
    return QFileInfo(folder).fileName().section('-', 1).toInt();
}

} // namespace

Journal::Journal(QString prefix, Task task)
    : prefix_(std::move(prefix)), open_(openJournalFolder(prefix_)), task_(std::move(task)) {}

QStringList Journal::finishedFolders() const {
    static const QRegularExpression name(R"(\Aundo(-\d+)?\z)");
    QStringList folders;
    for (const QFileInfo& entry : entriesOf(ownFolderIn(prefix_))) {
        if (isFolder(entry) && entry.fileName().contains(name)) {
            folders << entry.filePath();
        }
    }
    std::ranges::sort(folders, std::greater(), numberOfUndo);
    return folders;
}

QString Journal::finishedFolder() const {
    return finishedFolders().value(0, ownFolderIn(prefix_) + "/undo");
}

bool Journal::wasInterrupted() const {
    return std::ranges::any_of(std::array{"/new", appliedName, takingOutName, restoringName, expiredName},
                               [this](const char* name) { return isThere(open_ + name); });
}

bool Journal::hasFinishedChange() const {
    return QFile::exists(finishedFolder() + appliedName);
}

Result<> Journal::begin() {
    if (wasInterrupted()) {
        return fail(codes::repairInterrupted, Text::tr("An earlier change to %1 was cut off.").arg(nativePath(prefix_)),
                    Text::tr("Run Repair, which first puts the environment back as it was."));
    }
    return removeFolder(open_).and_then([this] { return makeWritableFolder(stagingFolderIn(prefix_)); });
}

Result<> Journal::apply(const JournalFile& change, const QStringList& restoredFiles) {
    Result<> result =
        restoredFiles.isEmpty() ? Result<>() : writeFile(open_ + restoredListName, restoredFiles.join('\n').toUtf8());
    result = result.and_then([&] { return change.write(open_ + appliedName, prefix_); });
    for (auto rename = change.renames.begin(); result && rename != change.renames.end(); ++rename) {
        result = moveEntry(rename->from, rename->to);
    }
    if (result && std::ranges::any_of(change.renames, [this](const Rename& rename) {
            return isAtOrBelow(rename.to, keptFolderIn(prefix_));
        })) {
        task_.notify(filesSetAsideNote(prefix_));
    }
    return result;
}

Result<> Journal::finish() {
    // The earlier undo goes only once this one is safe, and a file of it that is in use fails nothing.
    const QStringList earlier = finishedFolders();
    const QString numbered = ownFolderIn(prefix_) + "/undo-" + QString::number(numberOfUndo(finishedFolder()) + 1);
    return moveEntry(open_, numbered).map([&] {
        const QString plain = ownFolderIn(prefix_) + "/undo";
        if (std::ranges::count(earlier, false, [this](const QString& folder) { return discard(folder).has_value(); }) ==
                0 &&
            !isThere(plain)) {
            renameEntry(numbered, plain);
        }
    });
}

Result<> Journal::commit() {
    return discard(open_);
}

Result<> Journal::checkCanTakeBack(const QString& folder) const {
    const auto change = readChange(prefix_, folder, appliedName);
    return change.and_then(&StoredChange::checkNoRivalPackage)
        .and_then([&] { return change->checkOldFilesWhole(); })
        .and_then([&] { return change->checkNewFilesUnchanged(); })
        .and_then([&] { return change->checkNoneDependsOnIt(); });
}

Result<> Journal::takeBack() {
    Result<> result;
    if (isThere(open_ + appliedName)) {
        result = moveEntry(open_ + appliedName, open_ + takingOutName);
    }
    if (result && isThere(open_ + takingOutName)) {
        result = readChange(prefix_, open_, takingOutName).and_then(&StoredChange::takeOutNewFiles).and_then([this] {
            return moveEntry(open_ + takingOutName, open_ + restoringName);
        });
    }
    if (result && isThere(open_ + restoringName)) {
        result = readChange(prefix_, open_, restoringName)
                     .and_then([this](const StoredChange& change) { return change.restoreOldFiles(task_); })
                     .and_then([this] { return PipSettings(prefix_, prefix_).restoreMissingPinList(); });
    }
    return result.and_then([this] { return removeFolder(open_); });
}

Result<bool> Journal::rollBack() {
    Result<> safe;
    const char* stage = expiredName;
    for (const char* name : {appliedName, takingOutName, restoringName}) {
        stage = isThere(open_ + name) ? name : stage;
    }
    if (stage == appliedName) {
        safe = checkCanTakeBack(open_);
    } else if (stage != expiredName) {
        const auto change = readChange(prefix_, open_, stage);
        safe = change.and_then(&StoredChange::checkNoRivalPackage);
        if (safe && stage == takingOutName) {
            safe = change->checkOldFilesWhole();
        }
    } else if (isThere(open_ + expiredName)) {
        return discard(open_).map([] { return true; });
    }
    if (safe) {
        return takeBack().map([] { return true; });
    }
    if (safe.error().code != codes::changedSince) {
        return failureOf(safe);
    }
    task_.notify({"not-rolled-back", Note::Level::Warning,
                  safe.error().message + ' ' + Text::tr("The environment stays as it is now.")});
    return moveEntry(open_ + stage, open_ + expiredName).and_then([this] { return discard(open_); }).map([] {
        return false;
    });
}

Result<> Journal::undo() {
    const QString folder = finishedFolder();
    return checkCanTakeBack(folder)
        .and_then([this] { return removeFolder(open_); })
        .and_then([&] { return moveEntry(folder, open_); })
        .and_then([this] { return takeBack(); });
}

Result<> Journal::discardFinished() {
    Result<> result;
    for (const QString& folder : finishedFolders()) {
        result = result.and_then([&] { return discard(folder); });
    }
    return result;
}

Result<> Journal::discard(const QString& folder) {
    // Renamed first, so that half of the old files is never taken for an undo.
    Result<> result =
        isThere(folder + appliedName) ? moveEntry(folder + appliedName, folder + expiredName) : Result<>();
    if (result && isThere(folder + expiredName)) {
        // With a damaged journal nothing is proven, and all is kept.
        const auto change = readChange(prefix_, folder, expiredName);
        result = change ? change->deleteOldFiles() : Result<>();
    }
    return result.and_then([&] { return removeFolder(folder); });
}

// Whatever else is still in it may be the user's.
Result<> Journal::removeFolder(const QString& folder) {
    if (!isThere(folder)) {
        return {};
    }
    if (isFolder(QFileInfo(folder))) {
        // The journal's file goes first: with the staging folder gone, it would look as if all had been moved in.
        for (const char* name : {restoringName, expiredName, restoredListName}) {
            deleteFile(folder + name);
        }
        for (const char* scratch : {"/gone", "/new"}) {
            if (!deleteScratchFolder(folder + scratch)) {
                return filesInUse(folder + scratch);
            }
        }
        // What a kill left of a file that was being written.
        for (const QFileInfo& draft :
             QDir(folder).entryInfoList({"journal.json.??????", "restored.txt.??????"}, QDir::Files)) {
            deleteFile(draft.filePath());
        }
        deleteEmptyFolders(folder + "/old");
    }
    if (deleteEmptyFolders(folder)) {
        QDir().rmdir(ownFolderIn(prefix_));
        return {};
    }
    task_.notify(filesSetAsideNote(prefix_));
    return moveEntry(folder, keptPathFor(folder, prefix_));
}

QStringList Journal::restoredFiles() const {
    return readText(finishedFolder() + restoredListName, 16 * mebibyte)
        .value_or(QString())
        .split('\n', Qt::SkipEmptyParts);
}

void Journal::forgetRestoredFiles() {
    QFile::remove(finishedFolder() + restoredListName);
}

} // namespace torchsetup
