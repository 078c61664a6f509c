#pragma once

#include "environment/inventory/installed.h"

#include <QFileInfo>
#include <QHash>
#include <QSet>

namespace torchsetup {

// The files that a set of records proves to be an installer's. Whatever it does not own is the user's.
class Ownership {
public:
    void add(const RecordedFile& file);
    void addRecord(const QString& record, const QString& storedAt = {});
    // One that was made empty.
    void addFolder(const QString& folder);
    void remove(const QString& path);

    // Whether a record lists that path, or the source that Python compiles to it.
    bool lists(const QString& path) const;
    // Listed, and not edited since. A changed library is damage, not the user's work. `listedAs` is the path that the
    // records give a file that has been moved.
    bool owns(const QFileInfo& file, const QString& listedAs) const;

    // The largest files and folders at or below `entry` that hold nothing else, so that few renames move them all.
    QStringList wholeEntriesAt(const QFileInfo& entry) const;
    // Deletes what it owns at or below `entry`, and the folders that this empties. The records go last, so that
    // whatever cannot be deleted now is still known to be an installer's. Gives the file that could not be deleted, if
    // any.
    [[nodiscard]] QString deleteAt(const QFileInfo& entry, const QString& listedAs) const;

    // The same for all that is in an environment's folder, which may itself be a link.
    [[nodiscard]] QString deleteIn(const QString& prefix) const;

private:
    bool hasFilesBelow(const QString& folder) const;
    bool collectWholeEntries(const QFileInfo& entry, QStringList& entries) const;
    void collectForDeletion(const QFileInfo& entry, const QString& listedAs, QStringList& files,
                            QStringList& folders) const;

    QMultiHash<QString, RecordedFile> files_; // NVIDIA's wheels list some files twice, as do conda and pip
    QSet<QString> folders_;
};

bool isLibrary(const QString& path);

// Orders files and folders for moving or deleting, with those that are or hold a record at the end.
void putRecordsLast(QStringList& paths);

} // namespace torchsetup
