#include "download/download_meter.h"

#include "base/text.h"

namespace torchsetup {

std::optional<qint64> DownloadProgress::secondsLeft() const {
    if (bytesPerSecond < 1 || totalBytes <= doneBytes) {
        return std::nullopt;
    }
    return static_cast<qint64>(static_cast<double>(totalBytes - doneBytes) / bytesPerSecond);
}

QString DownloadProgress::describe() const {
    QStringList parts{Text::tr("%1 of %2").arg(formatBytes(doneBytes), formatBytes(totalBytes))};
    if (!source.isEmpty()) {
        if (bytesPerSecond >= 1) {
            parts << formatBytes(static_cast<qint64>(bytesPerSecond)) + "/s";
        }
        if (const auto left = secondsLeft()) {
            parts << Text::tr("%1 left").arg(formatDuration(*left));
        }
        parts << Text::tr("from %1").arg(source);
    }
    return parts.join(Text::tr(", "));
}

void DownloadMeter::expectAtLeast(qint64 bytes) {
    const std::scoped_lock lock(mutex_);
    expected_ = bytes;
}

void DownloadMeter::update(const QString& file, qint64 doneBytes, qint64 totalBytes, const QString& source) {
    const std::scoped_lock lock(mutex_);
    files_[file] = {doneBytes, std::max(doneBytes, totalBytes), 0, source};
}

void DownloadMeter::countPresent(const QString& file, qint64 bytes) {
    const std::scoped_lock lock(mutex_);
    files_[file] = {.presentBytes = bytes};
}

void DownloadMeter::countReceived(qint64 bytes) {
    const std::scoped_lock lock(mutex_);
    received_ += bytes;
}

// A pause or a stall starts the measurement afresh, since averaging over it would promise hours.
double DownloadMeter::speedAt(qint64 milliseconds) {
    constexpr qint64 window = 5000;
    constexpr qint64 longestGap = 1000;
    constexpr qint64 shortestSample = 1500;
    const bool hasMoved = history_.empty() || received_ > history_.back().second;
    if (milliseconds - lastByteAt_ > longestGap) {
        history_.clear();
    }
    lastByteAt_ = hasMoved ? milliseconds : lastByteAt_;
    history_.emplace_back(milliseconds, received_);
    while (history_.size() > 2 && milliseconds - history_.front().first > window) {
        history_.pop_front();
    }
    const auto [then, receivedThen] = history_.front();
    if (milliseconds - then < shortestSample) {
        return 0;
    }
    return 1000.0 * static_cast<double>(received_ - receivedThen) / static_cast<double>(milliseconds - then);
}

DownloadProgress DownloadMeter::readOf(const QSet<QString>& files) {
    const std::scoped_lock lock(mutex_);
    DownloadProgress sum;
    for (const QString& name : files) {
        sum.doneBytes += files_.value(name).doneBytes;
        sum.totalBytes += files_.value(name).totalBytes;
    }
    return sum;
}

DownloadProgress DownloadMeter::readAt(qint64 milliseconds) {
    const std::scoped_lock lock(mutex_);
    DownloadProgress all{.bytesPerSecond = speedAt(milliseconds), .receivedBytes = received_};
    qint64 mostLeft = -1;
    for (const DownloadProgress& file : std::as_const(files_)) {
        all.doneBytes += file.doneBytes;
        all.totalBytes += file.totalBytes;
        all.presentBytes += file.presentBytes;
        if (!file.source.isEmpty() && file.totalBytes - file.doneBytes > mostLeft) {
            mostLeft = file.totalBytes - file.doneBytes;
            all.source = file.source;
        }
    }
    all.totalBytes = std::max(all.totalBytes, expected_ - all.presentBytes);
    return all;
}

} // namespace torchsetup
