#include "environment/change/journal.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/change/kept_files.h"
#include "environment/change/stored_change.h"
#include "environment/integration/activation.h"
#include "environment/integration/pip_settings.h"
#include "system/file_tree.h"

#include <QDir>
#include <QRegularExpression>
#include <QUuid>

#include <array>

namespace torchsetup {
namespace {

// The journal's file has one of these names, which tells how far it has come.
constexpr const char* appliedName = "/journal.json";
constexpr const char* takingOutName = "/undoing.json";
constexpr const char* restoringName = "/restoring.json";
constexpr const char* expiredName = "/expired.json";
constexpr const char* restoredListName = "/restored.txt";
constexpr const char* seriesName = "/series.txt";
constexpr const char* editsName = "/edits.json";

Result<StoredChange> readChange(const QString& prefix, const QString& folder, const char* name) {
    return JournalFile::read(folder + name, prefix).map([&](const JournalFile& file) {
        return StoredChange(prefix, folder, file);
    });
}

QString seriesOf(const QString& folder) {
    return readText(folder + seriesName, mebibyte).value_or(QString());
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
    TRY(removeFolder(open_));
    return makeWritableFolder(stagingFolderIn(prefix_));
}

Result<> Journal::apply(const JournalFile& change, const QStringList& restoredFiles) {
    if (!restoredFiles.isEmpty()) {
        TRY(writeFile(open_ + restoredListName, restoredFiles.join('\n').toUtf8()));
    }
    TRY(change.write(open_ + appliedName, prefix_));
    for (const Rename& rename : change.renames) {
        TRY(moveEntry(rename.from, rename.to));
    }
    const auto setsAside = [this](const Rename& rename) { return isAtOrBelow(rename.to, keptFolderIn(prefix_)); };
    if (std::ranges::any_of(change.renames, setsAside)) {
        task_.notify(filesSetAsideNote(prefix_));
    }
    return {};
}

Result<> Journal::finish(const QString& series) {
    if (!series.isEmpty()) {
        TRY(writeFile(open_ + seriesName, series.toUtf8()));
    }
    // The earlier undo goes only once this one is safe, and a file of it that is in use fails nothing.
    const QStringList earlier = finishedFolders();
    const QString numbered = ownFolderIn(prefix_) + "/undo-" + QString::number(numberOfUndo(finishedFolder()) + 1);
    TRY(moveEntry(open_, numbered));
    if (!series.isEmpty()) {
        return {};
    }
    bool allDiscarded = true;
    for (const QString& folder : earlier) {
        allDiscarded = discard(folder).has_value() && allDiscarded;
    }
    if (const QString plain = ownFolderIn(prefix_) + "/undo"; allDiscarded && !isThere(plain)) {
        renameEntry(numbered, plain);
    }
    return {};
}

Result<> Journal::editFiles(const std::vector<FileEdit>& edits, const QString& series) {
    TRY(checkNotChangedSince(edits));
    TRY(begin());
    const auto edited = saveEdits(edits, open_ + editsName).and_then([&] { return apply({}); }).and_then([&] {
        return writeEdits(edits);
    });
    if (!edited) {
        std::ignore = rollBack(); // whoever opens the environment next tries again
        return edited;
    }
    // Edits alone are a series of their own, so that the undo of the last repair stays.
    return finish(series.isEmpty() ? QUuid::createUuid().toString(QUuid::Id128) : series);
}

Result<> Journal::commit() {
    return discard(open_);
}

Result<> Journal::checkCanTakeBack(const QString& folder) const {
    const auto change = readChange(prefix_, folder, appliedName);
    TRY(change);
    TRY(loadEdits(folder + editsName).and_then(checkNotChangedSince));
    TRY(change->checkNoRivalPackage());
    TRY(change->checkOldFilesWhole());
    TRY(change->checkNewFilesUnchanged());
    return change->checkNoneDependsOnIt();
}

// The checks that still hold once a roll-back has itself been cut off.
Result<> Journal::checkCanGoOnTakingBack(const char* stage) const {
    const auto change = readChange(prefix_, open_, stage);
    TRY(change);
    TRY(change->checkNoRivalPackage());
    if (stage == takingOutName) {
        return change->checkOldFilesWhole();
    }
    return {};
}

Result<> Journal::takeBack() {
    if (isThere(open_ + appliedName)) {
        TRY(moveEntry(open_ + appliedName, open_ + takingOutName));
    }
    if (isThere(open_ + takingOutName)) {
        const auto change = readChange(prefix_, open_, takingOutName);
        TRY(change);
        TRY(change->takeOutNewFiles());
        TRY(moveEntry(open_ + takingOutName, open_ + restoringName));
    }
    if (isThere(open_ + restoringName)) {
        const auto change = readChange(prefix_, open_, restoringName);
        TRY(change);
        TRY(change->restoreOldFiles(task_));
        TRY(loadEdits(open_ + editsName).and_then(takeBackEdits));
        TRY(PipSettings(prefix_, prefix_).restoreMissingPinList());
    }
    return removeFolder(open_);
}

Result<bool> Journal::rollBack() {
    Result<> safe;
    const char* stage = expiredName;
    for (const char* name : {appliedName, takingOutName, restoringName}) {
        if (isThere(open_ + name)) {
            stage = name;
        }
    }
    if (stage == appliedName) {
        safe = checkCanTakeBack(open_);
    } else if (stage != expiredName) {
        safe = checkCanGoOnTakingBack(stage);
    } else if (isThere(open_ + expiredName)) {
        TRY(discard(open_));
        return true;
    }
    if (safe) {
        TRY(takeBack());
        return true;
    }
    if (safe.error().code != codes::changedSince) {
        return failureOf(safe);
    }
    task_.notify({"not-rolled-back", Note::Level::Warning,
                  safe.error().message + Text::gap() + Text::tr("The environment stays as it is now.")});
    TRY(moveEntry(open_ + stage, open_ + expiredName));
    TRY(discard(open_));
    return false;
}

qsizetype Journal::countOf(const QString& series) const {
    const QStringList folders = finishedFolders();
    const auto isOfIt = [&](const QString& folder) {
        return seriesOf(folder) == series && isThere(folder + appliedName);
    };
    return std::ranges::find_if_not(folders, isOfIt) - folders.begin();
}

Result<> Journal::discardAllBut(const QString& series) {
    for (const QString& folder : finishedFolders().mid(countOf(series))) {
        TRY(discard(folder));
    }
    return {};
}

Result<bool> Journal::undo() {
    const QString series = seriesOf(finishedFolder());
    const QStringList folders =
        series.isEmpty() ? QStringList{finishedFolder()} : finishedFolders().mid(0, countOf(series));
    // The user is likeliest to have changed an edited file, so all of those are looked at before anything is undone.
    QSet<QString> seen;
    bool changedPackages = false;
    for (const QString& folder : folders) {
        auto edits = loadEdits(folder + editsName);
        TRY(edits);
        changedPackages = changedPackages || edits->empty();
        std::erase_if(*edits, [&](const FileEdit& edit) { return seen.contains(edit.path); });
        TRY(checkNotChangedSince(*edits));
        for (const FileEdit& edit : *edits) {
            seen << edit.path;
        }
    }
    for (const QString& folder : folders) {
        if (auto undone = undoLatest(); !undone) {
            if (folder != folders.first()) {
                undone.error().hint =
                    Text::tr("The later fixes of that run were taken back, and the earlier ones stay.");
            }
            return failureOf(undone);
        }
    }
    return changedPackages;
}

Result<> Journal::undoLatest() {
    const QString folder = finishedFolder();
    TRY(checkCanTakeBack(folder));
    TRY(removeFolder(open_));
    TRY(moveEntry(folder, open_));
    return takeBack();
}

Result<> Journal::discardFinished() {
    for (const QString& folder : finishedFolders()) {
        TRY(discard(folder));
    }
    return {};
}

QStringList Journal::filesKeptForUndo() const {
    QStringList files;
    for (const QString& folder : finishedFolders()) {
        files += filesAt(QFileInfo(folder));
    }
    return files;
}

Result<> Journal::discard(const QString& folder) {
    // Renamed first, so that half of the old files is never taken for an undo.
    if (isThere(folder + appliedName)) {
        TRY(moveEntry(folder + appliedName, folder + expiredName));
    }
    if (isThere(folder + expiredName)) {
        // With a damaged journal nothing is proven, and all is kept.
        if (const auto change = readChange(prefix_, folder, expiredName)) {
            TRY(change->deleteOldFiles());
        }
    }
    return removeFolder(folder);
}

// Whatever else is still in it may be the user's.
Result<> Journal::removeFolder(const QString& folder) {
    if (!isThere(folder)) {
        return {};
    }
    if (isFolder(QFileInfo(folder))) {
        // The journal's file goes first: with the staging folder gone, it would look as if all had been moved in.
        for (const char* name : {restoringName, expiredName, restoredListName, editsName, seriesName}) {
            deleteFile(folder + name);
        }
        for (const char* scratch : {"/gone", "/new"}) {
            if (!deleteScratchFolder(folder + scratch)) {
                return filesInUse(folder + scratch);
            }
        }
        // What a kill left of a file that was being written.
        for (const QFileInfo& draft : QDir(folder).entryInfoList(
                 {"journal.json.??????", "restored.txt.??????", "edits.json.??????", "series.txt.??????"},
                 QDir::Files)) {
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
    deleteFile(finishedFolder() + restoredListName);
}

} // namespace torchsetup
