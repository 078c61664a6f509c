#pragma once

#include "base/result.h"
#include "environment/change/own_files.h"

#include <vector>

namespace torchsetup {

// One move of a file or a folder.
struct Rename {
    QString from; // absolute
    QString to;
    qsizetype files = -1; // how many an entry held when it was set aside
};

// What a change does to an environment, and what it leaves there. docs/files.md has the format.
struct JournalFile {
    std::vector<Rename> renames; // those that take the old files away come first
    QStringList packages;        // the record of every package that is there afterwards
    FileHashes added;            // the records that it brings, each with hashOfRecord
    FileHashes files;            // the other files that it brings
    qint64 writtenAt = 0;
    bool provesOldFiles = true; // 0.1.0 also set the user's files aside

    // Format 1 lists only the renames; the rest is worked out from the files' times.
    static Result<JournalFile> read(const QString& path, const QString& prefix);
    Result<> write(const QString& path, const QString& prefix) const;
};

QString hashOfRecord(const QString& record);

// Renames name these folders even once the journal has been finished, and lies elsewhere.
QString openJournalFolder(const QString& prefix);
QString stagingFolderIn(const QString& prefix);
QString oldFilesFolderIn(const QString& prefix);

} // namespace torchsetup
