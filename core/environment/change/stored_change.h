#pragma once

#include "base/task.h"
#include "environment/change/journal_file.h"

namespace torchsetup {

// A journal's file and its folder, seen against the environment as it is now.
class StoredChange {
public:
    StoredChange(QString prefix, QString folder, JournalFile journal);

    // Taking it back must lose nothing that was done since, and must not mix two versions of a package.
    Result<> checkNoRivalPackage() const;
    Result<> checkOldFilesWhole() const;
    Result<> checkNewFilesUnchanged() const;
    Result<> checkNoneDependsOnIt() const;

    // The two halves of taking it back. Each may be run again after a kill.
    Result<> takeOutNewFiles() const;
    Result<> restoreOldFiles(const Task& task) const;

    // Only those that the old records own.
    Result<> deleteOldFiles() const;

private:
    bool isIncoming(const Rename& rename) const;
    bool isOutgoing(const Rename& rename) const;
    QString storedAt(const QString& pathInOpenJournal) const;
    bool wasMovedIn(const QString& path) const;
    QStringList oldRecords() const;
    QStringList laterRecords() const;
    Ownership ownershipOfNewFiles() const;
    Result<> restore(const QString& stored, const QString& place, const Task& task) const;

    QString prefix_;
    QString folder_;
    JournalFile journal_;
};

Result<> moveEntry(const QString& from, const QString& to);
Failed filesInUse(const QString& path, const QString& detail = {});
// Whether a link on the way makes it someone else's. site-packages itself may be a link.
bool isOutOfReach(const QString& path, const QString& prefix);

} // namespace torchsetup
