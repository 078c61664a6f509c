#include "base/files.h"

#include "base/codes.h"
#include "base/held_files.h"
#include "base/platform.h"
#include "base/text.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>
#include <QStorageInfo>
#include <QTemporaryDir>

#include <filesystem>

namespace torchsetup {
namespace {

Result<QByteArray> readUpTo(QFile& file, const QString& name, qint64 limit) {
    if (!file.isOpen()) {
        return fail("file-unreadable", Text::tr("%1 cannot be read: %2.").arg(name, file.errorString()),
                    Text::tr("Check the file's name and folder."));
    }
    if (file.size() <= limit) {
        // A pipe reports no size, so the read has its own bound.
        if (QByteArray content = file.read(file.isSequential() ? limit + 1 : file.size()); content.size() <= limit) {
            return content;
        }
    }
    return fail("file-too-large", Text::tr("%1 is larger than the limit of %2.").arg(name, formatBytes(limit)),
                Text::tr("Check that it is the right file."));
}

template <class File, class Finish>
Result<> writeWhole(const QString& path, const QByteArray& content, const Finish& finish) {
    QString reason;
    const bool isWritten = retryWhileHeld(path, [&] {
        File file(path);
        // Flushed first: on a full disk, commit() alone reports success and leaves an empty file.
        const bool isWhole =
            file.open(QIODevice::WriteOnly) && file.write(content) == content.size() && file.flush() && finish(file);
        reason = file.errorString();
        return isWhole;
    });
    return isWritten ? Result<>() : cannotWrite(path, reason);
}

} // namespace

Result<QByteArray> readFile(const QString& path, qint64 limit) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    return readUpTo(file, nativePath(path), limit);
}

Result<QString> readText(const QString& path, qint64 limit) {
    return readFile(path, limit).map(decodeText);
}

Result<QByteArray> readStandardInput(qint64 limit) {
    QFile input;
    input.open(stdin, QIODevice::ReadOnly);
    return readUpTo(input, "stdin", limit);
}

QByteArray readResource(const QString& name) {
    QFile file(":/" + name);
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("The resource %s is not part of this build", qPrintable(name));
    }
    return file.readAll();
}

Result<> writeFile(const QString& path, const QByteArray& content) {
    return writeWhole<QSaveFile>(path, content, std::mem_fn(&QSaveFile::commit));
}

Result<> writeScratchFile(const QString& path, const QByteArray& content) {
    makeFolder(QFileInfo(path).path());
    return writeWhole<QFile>(path, content, [](const QFile&) { return true; });
}

Result<> writeFileAndFolders(const QString& path, const QByteArray& content) {
    makeFolder(QFileInfo(path).path());
    return writeFile(path, content);
}

Result<> copyFile(const QString& from, const QString& to) {
    if (QFileInfo(to).exists() && QFileInfo(from) == QFileInfo(to)) {
        return {};
    }
    makeFolder(QFileInfo(to).path());
    retryWhileHeld(to, [&] { return QFile::remove(to) || !QFileInfo(to).isFile(); });
    QFile source(from);
    if (!source.copy(to)) {
        return cannotWrite(to, source.errorString());
    }
    QFile::setPermissions(to, source.permissions() | QFile::WriteOwner);
    return {};
}

QString freeNameBeside(const QString& path) {
    QString aside = path;
    while (QFile::exists(aside)) {
        aside += ".old";
    }
    return aside;
}

Result<QString> setAside(const QString& path) {
    const QString aside = freeNameBeside(path);
    if (aside == path) {
        return QString();
    }
    return renameEntry(path, aside) ? Result<QString>(aside) : cannotWrite(path, {});
}

bool renameOnce(const QString& from, const QString& to) {
    std::error_code error;
    std::filesystem::rename(from.toStdU16String(), to.toStdU16String(), error);
    return !error;
}

bool renameEntry(const QString& from, const QString& to) {
    makeFolder(QFileInfo(to).path());
    // Waiting cannot bring a file back, nor join two drives.
    if (renameOnce(from, to)) {
        return true;
    }
    return QFileInfo::exists(from) && driveRootOf(from) == driveRootOf(to) &&
           retryWhileHeld(from, [&] { return renameOnce(from, to); });
}

// Not QDir::mkpath alone, which on Windows fails when another thread makes one of the parents first.
bool makeFolder(const QString& path) {
    std::error_code ignored;
    std::filesystem::create_directories(path.toStdU16String(), ignored);
    return QDir().mkpath(path);
}

Result<> makeWritableFolder(const QString& path) {
    makeFolder(path);
    // Not tried with a file, which a virus scanner could keep from being deleted.
    if (const QTemporaryDir trial(path + "/.write-test-XXXXXX"); !trial.isValid()) {
        return cannotWrite(path, trial.errorString());
    }
    return {};
}

QString nearestExistingFolder(const QString& path) {
    QFileInfo folder(QFileInfo(path).absoluteFilePath());
    while (!folder.isDir() && folder.path() != folder.filePath()) {
        folder.setFile(folder.path());
    }
    return folder.filePath();
}

QString driveRootOf(const QString& path) {
    return QStorageInfo(nearestExistingFolder(path)).rootPath();
}

qint64 freeSpace(const QString& path) {
    std::error_code error;
    const auto space = std::filesystem::space(nearestExistingFolder(path).toStdU16String(), error);
    return error ? -1 : static_cast<qint64>(space.available);
}

Result<> checkSpace(const QString& path, qint64 needed) {
    const qint64 available = freeSpace(path);
    if (available < 0 || available >= needed) {
        return {};
    }
    return fail(codes::diskFull,
                Text::tr("%1 needs %2 of space, and its drive has only %3 free.")
                    .arg(nativePath(path), formatBytes(needed), formatBytes(available)),
                Text::tr("Free some space, or choose a folder on another drive."));
}

bool isDriveFull(const QString& path) {
    const QStorageInfo drive(nearestExistingFolder(path));
    return drive.bytesTotal() > 0 && !drive.isReadOnly() && drive.bytesAvailable() < mebibyte;
}

Failed diskFull(const QString& path, const QString& detail) {
    return fail(codes::diskFull, Text::tr("The drive that holds %1 is full.").arg(nativePath(path)),
                Text::tr("Free some space and try again. What was downloaded is kept."), detail);
}

Failed cannotWrite(const QString& path, const QString& detail) {
    if (isDriveFull(path) || detail.contains("quota exceeded")) {
        return diskFull(path, detail);
    }
    if (QStorageInfo(nearestExistingFolder(path)).isReadOnly()) {
        return fail("folder-not-writable", Text::tr("The drive that holds %1 is read-only.").arg(nativePath(path)),
                    Text::tr("Make the drive writable, or choose a folder on another."), detail);
    }
    return fail("folder-not-writable", Text::tr("Nothing can be written to %1.").arg(nativePath(path)),
                Text::tr("Choose a folder that your account may write to."), detail);
}

Failed folderNotEmpty(const QString& path) {
    return fail("folder-not-empty",
                Text::tr("%1 already holds files, and Torch Setup will not overwrite them.").arg(nativePath(path)),
                Text::tr("Choose an empty folder or a new one."));
}

QString tidyPath(const QString& typed) {
    QString path = QDir::fromNativeSeparators(typed.trimmed());
    // Explorer's "Copy as path" adds quotes.
    if (path.size() > 1 && path.startsWith('"') && path.endsWith('"')) {
        path = path.mid(1, path.size() - 2);
    }
    if (path == "~" || path.startsWith("~/")) {
        path.replace(0, 1, QDir::homePath());
    }
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

bool canCreateIn(const QString& folder) {
    // Permission bits do not tell on Windows; only trying does.
    return QTemporaryDir(nearestExistingFolder(folder) + "/.torch-setup-XXXXXX").isValid();
}

QString downloadsFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::DownloadLocation);
}

bool makeExecutable(const QString& path) {
    return QFileInfo(path).isExecutable() ||
           QFile::setPermissions(path, QFile::permissions(path) | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther);
}

Failed fileUnreadable(const QString& path, const QString& reason) {
    return fail("file-unreadable", Text::tr("%1 cannot be read: %2.").arg(nativePath(path), reason),
                Text::tr("Check the drive, and try again."));
}

} // namespace torchsetup
