#include "sources/wheel_metadata.h"

#include "download/http.h"
#include "packaging/wheel_file.h"

#include <QFileInfo>

namespace torchsetup {

const std::optional<RangedZip>& WheelPeek::zip() {
    if (std::exchange(isOpened_, true)) {
        return zip_;
    }
    if (!wheel_.content.isEmpty()) {
        zip_ = RangedZip::open(wheel_.content.size(), [content = wheel_.content](qint64 begin, qint64 end) {
            return content.mid(begin, end - begin);
        });
    } else if (!wheel_.localCopy.isEmpty()) {
        zip_ = RangedZip::open(QFileInfo(wheel_.localCopy).size(), [path = wheel_.localCopy](qint64 begin, qint64 end) {
            QFile file(path);
            return file.open(QIODevice::ReadOnly) && file.seek(begin) ? file.read(end - begin) : QByteArray();
        });
    }
    for (auto mirror = wheel_.mirrors.begin(); !zip_ && mirror != wheel_.mirrors.end(); ++mirror) {
        const auto size = wheel_.size ? wheel_.size : httpGet(mirror->url, task_, ByteRange{0, 1}).head.fileSize;
        zip_ = RangedZip::open(size.value_or(0), [url = mirror->url, task = task_](qint64 begin, qint64 end) {
            const Reply reply = httpGet(url, task, ByteRange{begin, end});
            return reply.head.isSuccess() && reply.head.firstByte == begin ? reply.body : QByteArray();
        });
    }
    return zip_;
}

std::optional<QString> WheelPeek::textMatching(const QRegularExpression& path) {
    const auto& opened = zip();
    const auto content = opened ? opened->member(path) : std::nullopt;
    return content ? std::optional(decodeText(*content)) : std::nullopt;
}

std::optional<QString> WheelPeek::text(const QString& path) {
    return textMatching(QRegularExpression(QRegularExpression::anchoredPattern(QRegularExpression::escape(path))));
}

std::optional<QString> WheelPeek::info(const QString& name) {
    return textMatching(infoPathOf(wheel_.name, name));
}

QStringList WheelPeek::paths() {
    const auto& opened = zip();
    return opened ? opened->paths() : QStringList();
}

QString WheelPeek::metadata() {
    if (!zip_ && wheel_.localCopy.isEmpty() && !wheel_.mirrors.empty()) {
        const Reply beside =
            httpGet(QUrl(wheel_.mirrors.front().url.toString(QUrl::FullyEncoded) + ".metadata"), task_);
        if (beside.failure.isEmpty() && beside.body.startsWith("Metadata-Version")) {
            return decodeText(beside.body);
        }
    }
    return info("METADATA").value_or(QString());
}

QDate WheelPeek::lastModified() {
    return wheel_.mirrors.empty() ? QDate()
                                  : httpGet(wheel_.mirrors.front().url, task_, ByteRange{0, 1}).head.lastModified;
}

} // namespace torchsetup
