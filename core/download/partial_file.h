#pragma once

#include "download/resume_record.h"
#include "system/sha256.h"

#include <QFile>

#include <atomic>
#include <thread>

namespace torchsetup {

// A download on disk: NAME.part and its resume record. One thread writes; another hashes the bytes as they join
// up, and records them once they would survive a power cut.
class PartialFile {
public:
    // Takes up what an earlier run left of the same file.
    PartialFile(const QString& target, const QString& expectedSha256);
    ~PartialFile();
    Q_DISABLE_COPY_MOVE(PartialFile)

    static qint64 bytesHeldFor(const QString& target);

    QString path() const { return file_.fileName(); }
    // For the writing thread alone.
    const ResumeRecord& record() const { return record_; }
    bool isComplete() const { return record_.size && record_.held.bytes() == *record_.size; }

    Result<> open();
    void describe(std::optional<qint64> size, const QString& address, const QString& validator);
    Result<> write(qint64 offset, QByteArrayView bytes, const QString& origin);
    void keepOnly(const QString& origin);
    void restart();

    // Of the complete file; waits for the hashing thread to catch up.
    Result<QString> sha256(const Task& task);
    Result<> moveIntoPlace();

private:
    void startHashThread();
    void stopHashThread();
    void follow(const std::stop_token& stop);
    ResumeRecord snapshot();
    void saveRecord(const ResumeRecord& record);

    QString target_;
    QFile file_;
    std::mutex mutex_; // guards changes to record_, and the hashing thread's reads of it
    ResumeRecord record_;
    Sha256 hash_;
    std::atomic<qint64> hashedBytes_ = 0;
    std::atomic<bool> unreadable_ = false;
    std::jthread hashThread_;
};

} // namespace torchsetup
