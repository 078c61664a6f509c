#include "system/disks.h"

#include <QFile>
#include <QStorageInfo>

#include <unistd.h>

namespace torchsetup {

QStringList fixedDrives() {
    QStringList roots{"/"};
    for (const QStorageInfo& volume : QStorageInfo::mountedVolumes()) {
        if (volume.device().startsWith("/dev/") && !volume.isReadOnly() && QFileInfo(volume.rootPath()).isDir()) {
            roots << volume.rootPath();
        }
    }
    roots.removeDuplicates();
    return roots;
}

bool syncToDisk(const QFile& openForWriting) {
    return fdatasync(openForWriting.handle()) == 0;
}

} // namespace torchsetup
