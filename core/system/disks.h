#pragma once

#include <QStringList>

class QFile;
class QFileInfo;

namespace torchsetup {

// Roots of the built-in drives; not USB sticks or network shares.
QStringList fixedDrives();

// A symbolic link or a junction.
bool isLink(const QFileInfo& entry);

// Gives `to` the permissions of `from`, on Windows its whole access list.
bool copyPermissions(const QString& from, const QString& to);

// Returns once what was written to the file, through any handle, would survive a power cut.
bool syncToDisk(const QFile& openForWriting);

} // namespace torchsetup
