#include "environment/cache/store.h"

#include "base/files.h"
#include "base/task_group.h"
#include "download/file_hash.h"
#include "environment/change/ownership.h"
#include "environment/inventory/installed.h"
#include "system/disks.h"
#include "system/file_tree.h"

#include <QDateTime>
#include <QDir>

#include <filesystem>
#include <thread>

namespace torchsetup {
namespace {

QString storedName(const QString& sha256, const QString& file) {
    return sha256 + '-' + QString::number(QFileInfo(file).lastModified().toMSecsSinceEpoch());
}

// Beside the file, and short, since the file's own path may be near Windows' limit.
QString draftOf(const QString& file) {
    return parentOf(file) + "/~ts";
}

} // namespace

QStringList Store::entries(const QString& sha256) const {
    static const QRegularExpression ours(R"(\A[0-9a-f]{64}-\d+\z)");
    QStringList paths;
    for (const QString& name : QDir(folder_).entryList({sha256 + "-*"}, QDir::Files, QDir::Unsorted).filter(ours)) {
        paths << folder_ + '/' + name;
    }
    return paths;
}

bool Store::linkTo(const QString& sha256, qint64 size, const QString& path, Proof proof, const Task& task) const {
    for (const QString& entry : entries(sha256)) {
        if (QFileInfo(entry).size() == size && entry.endsWith(storedName(sha256, entry)) &&
            (proof == Proof::Time || sha256OfFile(entry, task) == sha256)) {
            return linkFile(entry, path);
        }
        if (!task.isCancelled()) {
            task.log("Dropped from the store, since it has changed: " + entry);
            deleteFile(entry);
        }
    }
    return false;
}

bool Store::share(const QString& staging, const SharedFiles& shared, Proof proof, const Task& task) const {
    std::vector<RecordedFile> libraries;
    for (const QString& record : packageRecordsIn(staging)) {
        std::ranges::copy_if(filesInRecord(record), std::back_inserter(libraries), [&](const RecordedFile& file) {
            return file.sha256.size() == 64 && shared.include(file.path, file.size) &&
                   isAtOrBelow(file.path, staging) && !isLink(QFileInfo(file.path)) && hardLinkCount(file.path) == 1;
        });
    }
    std::ranges::sort(libraries, std::greater(), &RecordedFile::size);
    const auto hashes = parallelMap(libraries, std::thread::hardware_concurrency(),
                                    [&](const RecordedFile& file) { return sha256OfFile(file.path, task); });
    bool areAllAsRecorded = true;
    for (size_t index = 0; index < libraries.size(); ++index) {
        const RecordedFile& file = libraries[index];
        if (hashes[index] != file.sha256) {
            areAllAsRecorded = false;
        } else if (linkTo(file.sha256, file.size, draftOf(file.path), proof, task)) {
            if (!renameEntry(draftOf(file.path), file.path)) {
                deleteFile(draftOf(file.path));
            }
        } else if (linkFile(file.path, folder_ + '/' + storedName(file.sha256, file.path))) {
            makeReadOnly(file.path);
        }
    }
    return areAllAsRecorded;
}

void Store::drop(const QStringList& files) const {
    QStringList linked = files;
    linked.removeIf([](const QString& file) { return hardLinkCount(file) < 2; });
    for (const QString& entry : linked.isEmpty() ? QStringList() : entries()) {
        if (std::ranges::any_of(linked, std::bind_front(isSameFile, entry))) {
            deleteFile(entry);
        }
    }
}

void Store::prune() const {
    for (const QString& entry : entries()) {
        if (hardLinkCount(entry) == 1) {
            deleteFile(entry);
        } else {
            makeReadOnly(entry); // Windows deletes a link only once the whole file is writable
        }
    }
}

qint64 Store::bytes() const {
    qint64 sum = 0;
    for (const QString& entry : entries()) {
        sum += QFileInfo(entry).size();
    }
    return sum;
}

void makeReadOnly(const QString& file) {
    const QFile::Permissions writable = QFile::WriteOwner | QFile::WriteUser | QFile::WriteGroup | QFile::WriteOther;
    if (const QFile::Permissions permissions = QFile::permissions(file); permissions.testAnyFlags(writable)) {
        QFile::setPermissions(file, permissions & ~writable);
    }
}

Result<> unshareFiles(const QString& folder, const std::optional<SharedFiles>& staying, const Task& task) {
    for (const QString& path : filesAt(QFileInfo(folder))) {
        const QFileInfo file(path);
        if (task.isCancelled()) {
            return cancelled();
        }
        if (isLink(file) || hardLinkCount(path) < 2) {
            continue;
        }
        if (staying && staying->include(path, file.size())) {
            makeReadOnly(path);
            continue;
        }
        // With its old time, by which it is known to be unedited. QFile's copy would wait for the disk each time.
        const std::filesystem::path original = path.toStdU16String();
        const std::filesystem::path copy = draftOf(path).toStdU16String();
        std::error_code error;
        const auto time = std::filesystem::last_write_time(original, error);
        if (!std::filesystem::copy_file(original, copy, error)) {
            return cannotWrite(path, QString::fromStdString(error.message()));
        }
        std::filesystem::last_write_time(copy, time, error);
        // Windows renames nothing over a library that another environment's Python has loaded.
        if ((hostOs == Os::Windows && isLibrary(path) && !deleteFile(path)) || !renameEntry(draftOf(path), path)) {
            return cannotWrite(path, {});
        }
    }
    return {};
}

} // namespace torchsetup
