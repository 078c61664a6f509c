#include "system/disks.h"

#include <QDir>

#include <io.h>
#include <windows.h>

namespace torchsetup {

QStringList fixedDrives() {
    QStringList roots;
    for (const QFileInfo& drive : QDir::drives()) {
        if (GetDriveTypeW(qUtf16Printable(QDir::toNativeSeparators(drive.filePath()))) == DRIVE_FIXED) {
            roots << drive.filePath();
        }
    }
    return roots;
}

bool syncToDisk(const QFile& openForWriting) {
    return _commit(openForWriting.handle()) == 0;
}

} // namespace torchsetup
