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
        parts << formatBytes(static_cast<qint64>(bytesPerSecond)) + "/s";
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

void DownloadMeter::countReceived(qint64 bytes) {
    const std::scoped_lock lock(mutex_);
    received_ += bytes;
}

DownloadProgress DownloadMeter::read() {
    constexpr qint64 windowMilliseconds = 5000;
    const std::scoped_lock lock(mutex_);
    DownloadProgress all;
    qint64 mostLeft = -1;
    for (const DownloadProgress& file : std::as_const(files_)) {
        all.doneBytes += file.doneBytes;
        all.totalBytes += file.totalBytes;
        if (!file.source.isEmpty() && file.totalBytes - file.doneBytes > mostLeft) {
            mostLeft = file.totalBytes - file.doneBytes;
            all.source = file.source;
        }
    }
    all.totalBytes = std::max(all.totalBytes, expected_);

    const qint64 now = clock_.elapsed();
    history_.emplace_back(now, received_);
    while (history_.size() > 2 && now - history_.front().first > windowMilliseconds) {
        history_.pop_front();
    }
    if (const auto [then, receivedThen] = history_.front(); now > then) {
        all.bytesPerSecond = 1000.0 * static_cast<double>(received_ - receivedThen) / static_cast<double>(now - then);
    }
    return all;
}

} // namespace torchsetup
