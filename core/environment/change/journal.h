#pragma once

#include "base/task.h"
#include "environment/change/journal_file.h"

namespace torchsetup {

// Changes an environment by renames alone, all written down before the first is made, so that whatever part of
// them has happened can be taken back. The caller holds the environment's lock.
class Journal {
public:
    explicit Journal(QString prefix, Task task = {});

    bool wasInterrupted() const;
    bool hasFinishedChange() const;

    // Begin, fill the staging folder, apply, and then one of the next three. An open journal is never begun again.
    Result<> begin();
    Result<> apply(const JournalFile& change, const QStringList& restoredFiles = {});
    // Keeps the old files, for an undo.
    Result<> finish();
    // Deletes them.
    Result<> commit();
    // Also after a kill. If the environment has been changed since so that going back would do harm, it stays as it
    // is, and the answer is false.
    Result<bool> rollBack();

    // Takes back the finished change, or refuses and touches nothing.
    Result<> undo();
    // Gives up the undo, and frees its space.
    Result<> discardFinished();
    // The old files that this would delete.
    QStringList filesKeptForUndo() const;

    // The missing files that the finished repair put back.
    QStringList restoredFiles() const;
    void forgetRestoredFiles();

private:
    QStringList finishedFolders() const; // the latest first
    QString finishedFolder() const;
    Result<> checkCanTakeBack(const QString& folder) const;
    Result<> checkCanGoOnTakingBack(const char* stage) const;
    Result<> takeBack();
    Result<> discard(const QString& folder);
    Result<> removeFolder(const QString& folder);

    QString prefix_;
    QString open_;
    Task task_;
};

} // namespace torchsetup
