#include "system/file_tree.h"

#include "base/files.h"
#include "base/held_files.h"
#include "base/platform.h"
#include "system/disks.h"

#include <QDir>
#include <QRandomGenerator>

#include <algorithm>
#include <filesystem>

namespace torchsetup {
namespace {

QStringList heldLinkFolders(const QString& path) {
    return {QDir::tempPath() + "/torch-setup-held", driveRootOf(path) + "TorchSetup/.torch-setup-held"};
}

bool moveHeldLinkAway(const QString& path) {
    const QString name = '/' + QString::number(QRandomGenerator::system()->generate64(), 36) + ".held";
    return std::ranges::any_of(heldLinkFolders(path), [&](const QString& folder) {
        const bool isMoved = makeFolder(folder) && renameOnce(path, folder + name);
        QDir().rmdir(folder);
        return isMoved;
    });
}

} // namespace

bool isFolder(const QFileInfo& entry) {
    return entry.isDir() && !entry.isShortcut() && !isLink(entry);
}

bool isThere(const QString& path) {
    const QFileInfo entry(path);
    return entry.exists() || entry.isSymLink() || entry.isJunction();
}

QFileInfoList entriesOf(const QString& folder) {
    return QDir(folder).entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                                      QDir::Unsorted);
}

QStringList filesAt(const QFileInfo& entry) {
    if (!isFolder(entry)) {
        return isThere(entry.filePath()) ? QStringList{entry.filePath()} : QStringList();
    }
    QStringList files;
    for (const QFileInfo& child : entriesOf(entry.filePath())) {
        files += isFolder(child) ? filesAt(child) : QStringList{child.filePath()};
    }
    return files;
}

QString parentOf(const QString& path) {
    return path.left(std::max<qsizetype>(path.lastIndexOf('/'), 0));
}

bool isAtOrBelow(const QString& path, const QString& folder) {
    return path.startsWith(folder, hostOs == Os::Windows ? Qt::CaseInsensitive : Qt::CaseSensitive) &&
           (path.size() == folder.size() || folder.endsWith('/') || path[folder.size()] == '/');
}

bool isBehindLink(const QString& path, const QString& root) {
    for (QString folder = parentOf(path); folder.size() > root.size(); folder = parentOf(folder)) {
        if (isLink(QFileInfo(folder))) {
            return true;
        }
    }
    return false;
}

bool mergeFolder(const QString& from, const QString& to) {
    const auto move = [&](const QString& file) { return renameEntry(file, to + file.sliced(from.size())); };
    return std::ranges::all_of(filesAt(QFileInfo(from)), move) && deleteEmptyFolders(from);
}

bool linkFile(const QString& from, const QString& to) {
    makeFolder(parentOf(to));
    std::error_code error;
    std::filesystem::create_hard_link(from.toStdU16String(), to.toStdU16String(), error);
    return !error;
}

bool isSameFile(const QString& one, const QString& other) {
    std::error_code error;
    return std::filesystem::equivalent(one.toStdU16String(), other.toStdU16String(), error);
}

bool deleteFile(const QString& path) {
    if (isFolder(QFileInfo(path))) {
        return false;
    }
    return retryWhileHeld(path, [&] {
        if (QFile::remove(path) || !isThere(path)) {
            return true;
        }
        // Windows deletes a link to a folder as a folder, and no file that is read-only.
        if (isLink(QFileInfo(path))) {
            return QDir().rmdir(path);
        }
        if (hostOs != Os::Windows) {
            return false;
        }
        return (QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner) && QFile::remove(path)) ||
               (hardLinkCount(path) > 1 && moveHeldLinkAway(path));
    });
}

void deleteReleasedLinks(const QString& path) {
    if (hostOs == Os::Windows) {
        for (const QString& folder : heldLinkFolders(path)) {
            for (const QFileInfo& link : QDir(folder).entryInfoList({"*.held"}, QDir::Files)) {
                QFile::remove(link.filePath());
            }
            QDir().rmdir(folder);
        }
    }
}

bool deleteScratchFolder(const QString& folder) {
    return std::ranges::all_of(filesAt(QFileInfo(folder)), deleteFile) &&
           (!isThere(folder) || deleteEmptyFolders(folder));
}

bool deleteEmptyFolders(const QString& folder) {
    if (!isFolder(QFileInfo(folder))) {
        return false;
    }
    const QFileInfoList entries = entriesOf(folder);
    const auto isDeleted = [](const QFileInfo& entry) { return deleteEmptyFolders(entry.filePath()); };
    return std::ranges::all_of(entries, isFolder) && std::ranges::all_of(entries, isDeleted) && QDir().rmdir(folder);
}

ScratchFolder::~ScratchFolder() {
    if (isValid()) {
        deleteScratchFolder(path());
    }
}

} // namespace torchsetup
