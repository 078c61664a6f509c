#pragma once

#include "base/result.h"

#include <QByteArray>

namespace torchsetup {

// Refuses a file past the limit without reading the rest of it.
Result<QByteArray> readFile(const QString& path, qint64 limit);
Result<QString> readText(const QString& path, qint64 limit);
Result<QByteArray> readStandardInput(qint64 limit);
// A file compiled into the program, by its path under resources/.
QByteArray readResource(const QString& name);
// All or nothing, and on the disk before it returns.
Result<> writeFile(const QString& path, const QByteArray& content);
// For what need not survive a power cut. It makes the file's folder.
Result<> writeScratchFile(const QString& path, const QByteArray& content);
Result<> writeFileAndFolders(const QString& path, const QByteArray& content);
// Replaces what is at `to`, and makes its folder. The copy is writable even where the original is not. A file
// that is copied onto itself stays as it is.
Result<> copyFile(const QString& from, const QString& to);

// True when the file is executable afterwards.
bool makeExecutable(const QString& path);

// The path, with .old added as often as it takes.
QString freeNameBeside(const QString& path);
// Renames the file to freeNameBeside(path). Gives the new path, which is empty if there was no file.
Result<QString> setAside(const QString& path);

// Replaces a file that is there, and never copies, as QFile::rename does when it is refused.
bool renameOnce(const QString& from, const QString& to);
// The same, once no virus scanner holds either. It makes the target's folder.
bool renameEntry(const QString& from, const QString& to);

// With its parents. True when it is there afterwards.
bool makeFolder(const QString& path);
// Makes the folder and proves that it can be written to.
Result<> makeWritableFolder(const QString& path);

// Free bytes on the drive that holds the path, which need not exist yet; -1 when the drive does not tell.
qint64 freeSpace(const QString& path);
// Passes when the drive does not report its free space.
Result<> checkSpace(const QString& path, qint64 needed);
QString nearestExistingFolder(const QString& path);
// Of the drive or mounted file system that holds the path, which need not exist yet.
QString driveRootOf(const QString& path);

bool isDriveFull(const QString& path);
Failed diskFull(const QString& path, const QString& detail = {});

// Tells a full or read-only drive from a lack of permission.
Failed cannotWrite(const QString& path, const QString& detail);

Failed fileUnreadable(const QString& path, const QString& reason);
Failed folderNotEmpty(const QString& path);

QString downloadsFolder();

// An absolute path from what the user typed or pasted.
QString tidyPath(const QString& typed);

// Leaves no trace, and the folder need not exist yet.
bool canCreateIn(const QString& folder);

} // namespace torchsetup
