#pragma once

#include <QStringList>

class QFile;

namespace torchsetup {

// Roots of the built-in drives; not USB sticks or network shares.
QStringList fixedDrives();

// Returns once what was written to the file, through any handle, would survive a power cut.
bool syncToDisk(const QFile& openForWriting);

} // namespace torchsetup
