#include "system/disks.h"

#include "base/files.h"

#include <QFile>
#include <QStorageInfo>

#include <QDir>
#include <QRegularExpression>
#include <filesystem>
#include <sys/statvfs.h>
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

// Linux's default folder is in the home folder, so the bus is not asked for.
Volume volumeOf(const QString& path) {
    const QStorageInfo storage(nearestExistingFolder(path));
    return {.root = storage.rootPath(), .fileSystem = storage.fileSystemType(), .holdsSystem = storage.isRoot()};
}

bool isLink(const QFileInfo& entry) {
    return entry.isSymbolicLink();
}

int hardLinkCount(const QString& path) {
    std::error_code error;
    const auto count = std::filesystem::hard_link_count(path.toStdU16String(), error);
    return error ? 0 : static_cast<int>(count);
}

// Linux lets a loaded library be replaced, so nobody needs to know.
bool isLoadedByName(const QString& /*library*/) {
    return false;
}

bool copyPermissions(const QString& from, const QString& to) {
    std::error_code error;
    const auto status = std::filesystem::status(from.toStdU16String(), error);
    if (!error) {
        std::filesystem::permissions(to.toStdU16String(), status.permissions(), error);
    }
    return !error;
}

bool syncToDisk(const QFile& openForWriting) {
    return fdatasync(openForWriting.handle()) == 0;
}

QStringList personalDataFolders() {
    static const QRegularExpression lasting(R"(\A(ext\d|xfs|btrfs|zfs|nfs\d?|lustre|gpfs|beegfs|ceph)\z)");
    static const QRegularExpression ofSystem(R"(\A/(\z|(boot|var|usr|etc|tmp|run|media|snap|opt|mnt/wslg?)(/|\z)))");
    const QString user = QFileInfo("/proc/self").owner();
    QStringList folders;
    for (const char* variable : {"WORK", "SCRATCH"}) {
        if (const QString folder = qEnvironmentVariable(variable);
            QDir::isAbsolutePath(folder) && QFileInfo(folder).isDir()) {
            folders << folder;
        }
    }
    for (const QStorageInfo& volume : QStorageInfo::mountedVolumes()) {
        const QFileInfo root(volume.rootPath());
        struct statvfs state{};
        if (!QString(volume.fileSystemType()).contains(lasting) || root.filePath().contains(ofSystem) ||
            !root.isDir() || statvfs(QFile::encodeName(root.filePath()).constData(), &state) != 0 ||
            (state.f_flag & (ST_NOEXEC | ST_RDONLY)) != 0) {
            continue;
        }
        if (const QFileInfo own(root.filePath() + '/' + user); own.exists() && own.ownerId() == geteuid()) {
            folders << own.filePath();
        } else if (root.ownerId() == geteuid()) {
            folders << root.filePath();
        } else if (!own.exists() && root.isWritable() && !user.isEmpty()) {
            folders << own.filePath();
        }
    }
    return folders;
}

} // namespace torchsetup
