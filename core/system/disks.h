#pragma once

#include <QStringList>

class QFile;
class QFileInfo;

namespace torchsetup {

// Roots of the drives whose medium is fixed. A portable disk is among them.
QStringList fixedDrives();

// What a drive is, as far as it matters for an environment.
struct Volume {
    enum class Bus { BuiltIn, External, Unknown }; // a cloud drive with a letter has none
    QString root;
    QString fileSystem;
    Bus bus = Bus::BuiltIn;
    bool isRotating = false;
    bool holdsSystem = false;

    // Seen from inside WSL.
    bool isOfWindows() const { return fileSystem == "9p" || fileSystem == "drvfs" || fileSystem == "virtiofs"; }
};
// Of the drive that holds the path, which need not exist yet.
Volume volumeOf(const QString& path);

// On Linux, the folders on data and scratch disks that are the user's own, whether or not they exist yet.
QStringList personalDataFolders();

// A symbolic link or a junction.
bool isLink(const QFileInfo& entry);

// How many names the file has; 0 when that cannot be told.
int hardLinkCount(const QString& path);

// Whether a running program has loaded the library by this very name, and not by another hard link to it.
bool isLoadedByName(const QString& library);

// Gives `to` the permissions of `from`, on Windows its whole access list.
bool copyPermissions(const QString& from, const QString& to);

// Returns once what was written to the file, through any handle, would survive a power cut.
bool syncToDisk(const QFile& openForWriting);

} // namespace torchsetup
