#include "download/partial_file.h"

#include "base/files.h"
#include "base/held_files.h"
#include "base/platform.h"
#include "download/file_hash.h"
#include "system/disks.h"
#include "system/file_tree.h"

#include <QElapsedTimer>
#include <QFileInfo>

namespace torchsetup {
namespace {

using namespace std::chrono_literals;

QString recordPath(const QString& target) {
    return target + ".part.json";
}

std::optional<ResumeRecord> readRecord(const QString& target) {
    return ResumeRecord::parse(readFile(recordPath(target), 16 * mebibyte).value_or(QByteArray()),
                               QFileInfo(target + ".part").size());
}

} // namespace

PartialFile::PartialFile(const QString& target, const QString& expectedSha256)
    : target_(target), file_(target + ".part") {
    // A hash may be known on one run and not on the next; only two different hashes mean two different files.
    if (const auto earlier = readRecord(target);
        earlier && (earlier->sha256 == expectedSha256 || earlier->sha256.isEmpty() || expectedSha256.isEmpty())) {
        record_ = *earlier;
    }
    record_.sha256 = expectedSha256.isEmpty() ? record_.sha256 : expectedSha256;
}

PartialFile::~PartialFile() {
    stopHashThread();
    if (!file_.isOpen()) {
        return;
    }
    if (record_.held.bytes() > 0 && record_.size) {
        saveRecord(record_);
    } else {
        file_.close();
        deleteFile(path());
        deleteFile(recordPath(target_));
    }
}

qint64 PartialFile::bytesHeldFor(const QString& target) {
    const auto record = readRecord(target);
    return record ? record->held.bytes() : 0;
}

Result<> PartialFile::open() {
    if (!retryWhileHeld(path(), [this] { return file_.open(QIODevice::ReadWrite | QIODevice::Unbuffered); })) {
        return cannotWrite(path(), file_.errorString());
    }
    if (record_.held.bytes() == 0) {
        restart();
    } else {
        startHashThread();
    }
    return {};
}

void PartialFile::describe(std::optional<qint64> size, const QString& address, const QString& validator) {
    const std::scoped_lock lock(mutex_);
    record_.size = size ? size : record_.size;
    record_.validators.insert(address, validator);
}

Result<> PartialFile::write(qint64 offset, QByteArrayView bytes, const QString& origin) {
    if (!file_.seek(offset) || file_.write(bytes.data(), bytes.size()) != bytes.size()) {
        // A short write is the last room on the drive being used up.
        const bool isFull = file_.error() == QFile::ResourceError || file_.error() == QFile::NoError;
        return isFull ? diskFull(path(), file_.errorString()) : cannotWrite(path(), file_.errorString());
    }
    const std::scoped_lock lock(mutex_);
    record_.held.add({offset, offset + bytes.size()}, origin);
    return {};
}

void PartialFile::keepOnly(const QString& origin) {
    stopHashThread();
    record_.held.keepOnly(origin);
    saveRecord(record_);
    startHashThread();
}

void PartialFile::restart() {
    stopHashThread();
    record_ = {.sha256 = record_.sha256};
    deleteFile(recordPath(target_));
    file_.resize(0);
    // An empty record shows that the file is ours.
    std::ignore = writeFile(recordPath(target_), record_.toJson());
    startHashThread();
}

Result<QString> PartialFile::sha256(const Task& task) {
    while (hashedBytes_ < record_.size && !unreadable_) {
        if (!task.sleep(1ms)) {
            return cancelled();
        }
    }
    stopHashThread();
    // What lies past the end was not hashed.
    if (const qint64 size = record_.size.value_or(0); file_.size() > size && !file_.resize(size)) {
        return cannotWrite(path(), file_.errorString());
    }
    // Reading the file once more either works or names the fault.
    return unreadable_ ? sha256OfFile(path(), task) : hash_.finish();
}

Result<> PartialFile::moveIntoPlace() {
    stopHashThread();
    // With no hash to check it by later, the file must be whole on the disk before it gets its real name.
    if (record_.sha256.isEmpty()) {
        syncToDisk(file_);
    }
    file_.close();
    if (!renameEntry(path(), target_)) {
        return cannotWrite(target_, {});
    }
    deleteFile(recordPath(target_));
    return {};
}

void PartialFile::startHashThread() {
    hash_ = Sha256();
    hashedBytes_ = 0;
    unreadable_ = false;
    hashThread_ = std::jthread([this](const std::stop_token& stop) { follow(stop); });
}

void PartialFile::stopHashThread() {
    hashThread_ = {};
}

ResumeRecord PartialFile::snapshot() {
    const std::scoped_lock lock(mutex_);
    return record_;
}

void PartialFile::follow(const std::stop_token& stop) {
    const CancellableRetries retries(stop);
    QFile reader(target_ + ".part");
    unreadable_ = !reader.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    QElapsedTimer sinceSaved;
    sinceSaved.start();
    qint64 savedBytes = snapshot().held.bytes();
    while (!stop.stop_requested()) {
        const ResumeRecord now = snapshot();
        // A kill loses at most about a hundredth of the file, or a second's worth.
        const qint64 unsaved = now.held.bytes() - savedBytes;
        if (now.size && unsaved > 0 && now.held.bytes() < *now.size &&
            sinceSaved.hasExpired(unsaved > *now.size / 100 ? 40 : 1000)) {
            sinceSaved.restart();
            saveRecord(now);
            savedBytes = now.held.bytes();
        }
        const ByteRange ready{hashedBytes_, now.held.firstGap(hashedBytes_ + 16 * mebibyte).begin};
        if (ready.length() == 0 || unreadable_) {
            Task{stop}.sleep(5ms);
        } else if (addFileRange(hash_, reader, ready)) {
            hashedBytes_ = ready.end;
        } else {
            unreadable_ = true;
        }
    }
}

// When it cannot be saved, the last record stays, and is still true.
void PartialFile::saveRecord(const ResumeRecord& record) {
    QFile data(target_ + ".part");
    if (data.open(QIODevice::ReadWrite | QIODevice::ExistingOnly) && syncToDisk(data)) {
        std::ignore = writeFile(recordPath(target_), record.toJson());
    }
}

} // namespace torchsetup
