#pragma once

#include <QElapsedTimer>
#include <QHash>
#include <QSet>
#include <QString>

#include <deque>
#include <mutex>
#include <optional>

namespace torchsetup {

struct DownloadProgress {
    qint64 doneBytes = 0;
    qint64 totalBytes = 0;     // of the files that were not already here whole
    double bytesPerSecond = 0; // 0 until bytes have come steadily for a moment
    QString source;            // of the file that has most left; empty when nothing is moving
    qint64 receivedBytes = 0;  // over the network, in this run
    qint64 presentBytes = 0;   // of the files that were already here

    std::optional<qint64> secondsLeft() const;
    // "1.2 GB of 2.7 GB, 9.6 MB/s, 3 min left, from Aliyun"
    QString describe() const;
};

// Adds up downloads that run on several threads, for whoever shows progress to read when it likes.
class DownloadMeter {
public:
    DownloadMeter() { clock_.start(); }

    // The total to show while some files are still unknown; 0 when all are known.
    void expectAtLeast(qint64 bytes);
    void update(const QString& file, qint64 doneBytes, qint64 totalBytes, const QString& source = {});
    // It was in the cache, or is the user's own.
    void countPresent(const QString& file, qint64 bytes);
    // Only what came over the network counts towards the speed.
    void countReceived(qint64 bytes);
    DownloadProgress read() { return readAt(clock_.elapsed()); }
    DownloadProgress readAt(qint64 milliseconds);

    // Only the bytes, of just these files.
    DownloadProgress readOf(const QSet<QString>& files);

private:
    double speedAt(qint64 milliseconds);

    std::mutex mutex_;
    QHash<QString, DownloadProgress> files_;
    qint64 expected_ = 0;
    qint64 received_ = 0;
    qint64 lastByteAt_ = 0;
    QElapsedTimer clock_;
    std::deque<std::pair<qint64, qint64>> history_; // milliseconds, bytes received by then
};

} // namespace torchsetup
