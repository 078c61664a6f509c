#pragma once

#include "base/files.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace torchsetup {

// Walking and changing folders without ever entering a link or a junction, which may lead to anything of the user's.

// A real folder, not a link to one.
bool isFolder(const QFileInfo& entry);
// Also true for a link that leads nowhere.
bool isThere(const QString& path);
QFileInfoList entriesOf(const QString& folder);
// Every file and link at or below the entry.
QStringList filesAt(const QFileInfo& entry);

QString parentOf(const QString& path);
bool isAtOrBelow(const QString& path, const QString& folder);
// Whether a link lies between the root and the path.
bool isBehindLink(const QString& path, const QString& root);

// Moves every file below `from` to the same place below `to`.
bool mergeFolder(const QString& from, const QString& to);
// Gives the file a second name, and makes its folder. It fails across drives, and on those that have no hard links.
bool linkFile(const QString& from, const QString& to);
bool isSameFile(const QString& one, const QString& other);
// True when it is gone afterwards. Windows deletes no name of a library that a program has loaded by any of its names,
// so such a hard link is moved to a folder of ours on its drive.
bool deleteFile(const QString& path);
// Deletes the hard links that deleteFile moved away on the path's drive, unless they are still in use.
void deleteReleasedLinks(const QString& path);
// Only for a folder that we made for a tool to fill. Anything else is deleted file by file, by its record.
bool deleteScratchFolder(const QString& folder);
// Deletes it if no file lies anywhere below it.
bool deleteEmptyFolders(const QString& folder);

// A new folder that is deleted with this. QTemporaryDir itself would enter junctions, and leave what a scanner holds.
class ScratchFolder : public QTemporaryDir {
public:
    explicit ScratchFolder(const QString& pattern) : QTemporaryDir(pattern) { setAutoRemove(false); }
    ~ScratchFolder();
    Q_DISABLE_COPY_MOVE(ScratchFolder)
};

} // namespace torchsetup
