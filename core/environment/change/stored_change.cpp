#include "environment/change/stored_change.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "download/file_hash.h"
#include "environment/change/kept_files.h"
#include "environment/integration/activation.h"
#include "packaging/requirement.h"
#include "system/disks.h"
#include "system/file_tree.h"
#include "system/host.h"

#include <limits>
#include <ranges>

namespace torchsetup {
namespace {

Failed changedSince(const QString& message) {
    return fail(codes::changedSince, message,
                Text::tr("Nothing was undone. Use Repair if the environment does not work."));
}

Failed packageChangedSince(const QString& name) {
    return changedSince(
        Text::tr("%1 has been changed since the repair, so undoing it would mix two versions.").arg(name));
}

bool haveSameContent(const QFileInfo& one, const QFileInfo& other) {
    if (!one.isFile() || !other.isFile() || isLink(one) || isLink(other) || one.size() != other.size()) {
        return false;
    }
    const auto hash = sha256OfFile(one.filePath(), {});
    return hash && sha256OfFile(other.filePath(), {}) == *hash;
}

QString adviceOnHeldFiles() {
    const QString advice = Text::tr("Close Python, Jupyter and your editor, then try again.");
    const QStringList scanners = antivirusProducts();
    if (scanners.isEmpty()) {
        return advice;
    }
    return advice + Text::gap() +
           Text::tr("If none is open, %1 may be holding the file: add the environment's folder to its exclusions.")
               .arg(scanners.join(Text::tr(" or ")));
}

} // namespace

Result<> moveEntry(const QString& from, const QString& to) {
    if (renameEntry(from, to)) {
        return {};
    }
    if (isDriveFull(to) || !canCreateIn(parentOf(from))) {
        return cannotWrite(from, {});
    }
    return fail(codes::filesInUse,
                Text::tr("%1 could not be moved; a running program may be using it.").arg(nativePath(from)),
                adviceOnHeldFiles());
}

Failed filesInUse(const QString& path, const QString& detail) {
    return fail(codes::filesInUse, Text::tr("A running program is using %1.").arg(nativePath(path)),
                adviceOnHeldFiles(), detail);
}

bool isOutOfReach(const QString& path, const QString& prefix) {
    const QString site = "/site-packages/";
    const qsizetype found = path.indexOf(site, prefix.size());
    return !isAtOrBelow(path, prefix) || isBehindLink(path, found < 0 ? prefix : path.first(found + site.size() - 1));
}

StoredChange::StoredChange(QString prefix, QString folder, JournalFile journal)
    : prefix_(std::move(prefix)), folder_(std::move(folder)), journal_(std::move(journal)) {}

bool StoredChange::isIncoming(const Rename& rename) const {
    return isAtOrBelow(rename.from, stagingFolderIn(prefix_));
}

bool StoredChange::isOutgoing(const Rename& rename) const {
    return isAtOrBelow(rename.to, oldFilesFolderIn(prefix_));
}

QString StoredChange::storedAt(const QString& pathInOpenJournal) const {
    const QString open = openJournalFolder(prefix_);
    return isAtOrBelow(pathInOpenJournal, open) ? folder_ + pathInOpenJournal.sliced(open.size()) : pathInOpenJournal;
}

bool StoredChange::wasMovedIn(const QString& path) const {
    return !isThere(storedAt(stagingFolderIn(prefix_)) + path.sliced(prefix_.size()));
}

QStringList StoredChange::oldRecords() const {
    QStringList records;
    for (const Rename& rename : journal_.renames) {
        if (!isIncoming(rename) && isPackageRecord(rename.from)) {
            records << rename.from;
        }
    }
    return records;
}

QStringList StoredChange::laterRecords() const {
    const QStringList old = oldRecords();
    QStringList records = packageRecordsIn(prefix_);
    records.removeIf([&](const QString& record) {
        return journal_.packages.contains(record.sliced(prefix_.size() + 1)) || old.contains(record);
    });
    return records;
}

Result<> StoredChange::checkNoRivalPackage() const {
    QStringList touched;
    for (const QString& record : oldRecords() + journal_.added.keys()) {
        touched << packageOfRecord(record);
    }
    for (const QString& record : laterRecords()) {
        if (touched.contains(packageOfRecord(record))) {
            return packageChangedSince(packageOfRecord(record));
        }
    }
    // One that was set aside and has been installed again.
    for (const Rename& rename : journal_.renames) {
        const bool isOurs = journal_.added.contains(rename.from.mid(prefix_.size() + 1)) && wasMovedIn(rename.from);
        if (isOutgoing(rename) && isPackageRecord(rename.from) && !isOurs && isThere(rename.from) &&
            isThere(storedAt(rename.to))) {
            return packageChangedSince(packageOfRecord(rename.from));
        }
    }
    return {};
}

Result<> StoredChange::checkOldFilesWhole() const {
    const bool anyMovedIn = std::ranges::any_of(
        journal_.renames, [&](const Rename& rename) { return isIncoming(rename) && wasMovedIn(rename.to); });
    for (const Rename& rename : journal_.renames) {
        const QString stored = storedAt(rename.to);
        // 0.1.0 mixed the two kinds of rename, so there a source that is still in place may not have moved yet.
        const bool mayNotHaveMoved =
            isThere(rename.from) && (!anyMovedIn || (!journal_.provesOldFiles && !wasMovedIn(rename.from)));
        const bool isWhole = isThere(stored) ? filesAt(QFileInfo(stored)).size() >= rename.files : mayNotHaveMoved;
        if (isOutgoing(rename) && !isWhole) {
            return changedSince(
                Text::tr("The old copy of %1 is gone, so the change cannot be undone.").arg(nativePath(rename.from)));
        }
    }
    return {};
}

Result<> StoredChange::checkNewFilesUnchanged() const {
    const Ownership ownership = ownershipOfNewFiles();
    for (const auto& [path, hash] : journal_.added.asKeyValueRange()) {
        const QString record = prefix_ + '/' + path;
        if (!wasMovedIn(record)) {
            continue;
        }
        if (!isThere(record) || (hash.isEmpty() ? !journal_.packages.contains(path) : hashOfRecord(record) != hash)) {
            return packageChangedSince(packageOfRecord(record));
        }
        for (const RecordedFile& file : filesInRecord(record)) {
            if (const QFileInfo present(file.path);
                present.isFile() && ownership.lists(file.path) && !ownership.owns(present, file.path)) {
                return changedSince(Text::tr("%1 has been edited since the change, and undoing it would lose that.")
                                        .arg(nativePath(file.path)));
            }
        }
    }
    return {};
}

Result<> StoredChange::checkNoneDependsOnIt() const {
    QHash<QString, std::optional<Version>> afterUndo; // nothing for a package that would be gone
    for (const QString& record : journal_.added.keys().filter(".dist-info")) {
        afterUndo.insert(packageOfRecord(record), {});
    }
    for (const QString& record : oldRecords().filter(".dist-info")) {
        afterUndo.insert(packageOfRecord(record),
                         leadingRelease(QFileInfo(record).completeBaseName().section('-', 1, 1)));
    }
    for (const QString& record : laterRecords()) {
        for (const Requirement& need : requirementsOfRecord(record)) {
            const std::optional<Version> left = afterUndo.value(need.name);
            if (afterUndo.contains(need.name) && need.appliesTo(hostOs) && !(left && need.range.allows(*left))) {
                return changedSince(Text::tr("%1 was installed since the change, and needs the %2 that it brought.")
                                        .arg(packageOfRecord(record), need.name));
            }
        }
    }
    return {};
}

Ownership StoredChange::ownershipOfNewFiles() const {
    Ownership ownership;
    for (const QString& path : journal_.added.keys()) {
        const QString record = prefix_ + '/' + path;
        ownership.addRecord(record, wasMovedIn(record) ? record : storedAt(stagingFolderIn(prefix_)) + '/' + path);
    }
    addToOwnership(ownership, journal_.files, prefix_);
    ownership.add({.path = OwnFiles::pathIn(prefix_), .recordedAt = std::numeric_limits<qint64>::max()});
    for (const QString& record : laterRecords()) {
        for (const RecordedFile& file : filesInRecord(record)) {
            ownership.remove(file.path);
        }
    }
    return ownership;
}

Result<> StoredChange::takeOutNewFiles() const {
    const Ownership ownership = ownershipOfNewFiles();
    QStringList entries;
    for (const Rename& rename : journal_.renames) {
        if (!isIncoming(rename) || !wasMovedIn(rename.to) || isOutOfReach(rename.to, prefix_)) {
            continue;
        }
        entries += ownership.wholeEntriesAt(QFileInfo(rename.to));
        // The bytecode of a single module lies beside it.
        const QString stem = QFileInfo(rename.to).completeBaseName() + '.';
        for (const QFileInfo& bytecode :
             rename.to.endsWith(".py") ? entriesOf(parentOf(rename.to) + "/__pycache__") : QFileInfoList()) {
            if (bytecode.fileName().startsWith(stem) && ownership.lists(bytecode.filePath()) &&
                !isOutOfReach(bytecode.filePath(), prefix_)) {
                entries << bytecode.filePath();
            }
        }
    }
    entries.removeDuplicates();
    putRecordsLast(entries);
    // Moved before they are deleted, since Windows deletes no library that is loaded.
    qsizetype number = entriesOf(folder_ + "/gone").size();
    for (const QString& entry : std::as_const(entries)) {
        TRY(moveEntry(entry, folder_ + "/gone/" + QString::number(number++)));
    }
    return {};
}

// What is in the way now is the user's, so it stays, and the old file is kept aside.
Result<> StoredChange::restore(const QString& stored, const QString& place, const Task& task) const {
    if (!isThere(place)) {
        return moveEntry(stored, place);
    }
    if (isFolder(QFileInfo(stored)) && isFolder(QFileInfo(place))) {
        for (const QFileInfo& child : entriesOf(stored)) {
            TRY(restore(child.filePath(), place + '/' + child.fileName(), task));
        }
        deleteEmptyFolders(stored);
        return {};
    }
    if (haveSameContent(QFileInfo(stored), QFileInfo(place))) {
        return deleteFile(stored) ? Result<>() : filesInUse(stored);
    }
    task.notify(filesSetAsideNote(prefix_));
    return moveEntry(stored, keptPathFor(place, prefix_));
}

Result<> StoredChange::restoreOldFiles(const Task& task) const {
    for (const Rename& rename : std::views::reverse(journal_.renames)) {
        const QString stored = storedAt(rename.to);
        if (isIncoming(rename) || !isThere(stored) ||
            (!isOutgoing(rename) && isThere(rename.from) && !isFolder(QFileInfo(stored)))) {
            continue;
        }
        TRY(restore(stored, rename.from, task));
    }
    deleteEmptyFolders(keptFolderIn(prefix_));
    return {};
}

Result<> StoredChange::deleteOldFiles() const {
    Ownership ownership;
    QHash<QString, QString> storedEntries;
    for (const Rename& rename : journal_.renames) {
        const QString stored = storedAt(rename.to);
        if (!isOutgoing(rename) || !isThere(stored) || isBehindLink(stored, folder_)) {
            continue;
        }
        storedEntries.insert(rename.from, stored);
        if (isPackageRecord(rename.from)) {
            ownership.addRecord(rename.from, stored);
        }
        if (journal_.provesOldFiles && !isFolder(QFileInfo(stored))) {
            ownership.add({.path = rename.from, .recordedAt = journal_.writtenAt, .isLink = true});
        }
    }
    QStringList places = storedEntries.keys();
    putRecordsLast(places);
    for (const QString& place : std::as_const(places)) {
        if (const QString held = ownership.deleteAt(QFileInfo(storedEntries.value(place)), place); !held.isEmpty()) {
            return filesInUse(held);
        }
    }
    return {};
}

} // namespace torchsetup
