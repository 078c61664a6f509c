#include "environment/cache/store.h"

#include "base/files.h"
#include "download/file_hash.h"
#include "environment/change/ownership.h"
#include "environment/inventory/installed.h"
#include "system/disks.h"
#include "system/file_tree.h"

#include <QDateTime>
#include <QDir>

#include <filesystem>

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

void Store::share(const QString& staging, const SharedFiles& shared, Proof proof, const Task& task) const {
    for (const QString& record : packageRecordsIn(staging)) {
        for (const RecordedFile& file : filesInRecord(record)) {
            if (file.sha256.size() != 64 || !shared.include(file.path, file.size) || !isAtOrBelow(file.path, staging) ||
                isLink(QFileInfo(file.path)) || QFileInfo(file.path).size() != file.size ||
                hardLinkCount(file.path) != 1) {
                continue;
            }
            if (!linkTo(file.sha256, file.size, draftOf(file.path), proof, task)) {
                linkFile(file.path, folder_ + '/' + storedName(file.sha256, file.path));
            } else if (!renameEntry(draftOf(file.path), file.path)) {
                deleteFile(draftOf(file.path));
            }
        }
    }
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
            QFile::remove(entry);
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

Result<> unshareFiles(const QString& folder, const std::optional<SharedFiles>& staying, const Task& task) {
    for (const QString& path : filesAt(QFileInfo(folder))) {
        const QFileInfo file(path);
        if (task.isCancelled()) {
            return cancelled();
        }
        if (isLink(file) || (staying && staying->include(path, file.size())) || hardLinkCount(path) < 2) {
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
