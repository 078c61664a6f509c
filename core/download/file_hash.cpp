#include "download/file_hash.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"

#include <QCryptographicHash>
#include <QFile>

namespace torchsetup {

bool addFileRange(Sha256& hash, QFile& file, ByteRange range) {
    QByteArray buffer(std::min(range.length(), mebibyte), Qt::Uninitialized);
    if (!file.seek(range.begin)) {
        return false;
    }
    for (qint64 left = range.length(); left > 0;) {
        const qint64 count = file.read(buffer.data(), std::min<qint64>(left, buffer.size()));
        if (count <= 0) {
            return false;
        }
        hash.add({buffer.constData(), count});
        left -= count;
    }
    return true;
}

Result<QString> sha256OfFile(const QString& path, const Task& task, std::optional<ByteRange> range) {
    constexpr qint64 step = 32 * mebibyte;
    QFile file(path);
    bool readable = file.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    const ByteRange wanted = range.value_or(ByteRange{0, file.size()});
    Sha256 hash;
    for (qint64 position = wanted.begin; readable && position < wanted.end; position += step) {
        if (task.isCancelled()) {
            return cancelled();
        }
        readable = addFileRange(hash, file, {position, std::min(position + step, wanted.end)});
    }
    if (!readable) {
        return fileUnreadable(path, file.errorString());
    }
    return hash.finish();
}

Result<bool> hasHashOf(const RemoteFile& file, const QString& path, const Task& task) {
    if (file.gitSha1.isEmpty()) {
        return sha256OfFile(path, task).map([&](const QString& sha256) {
            return sha256.startsWith(file.sha256 + file.sha256Start);
        });
    }
    QFile content(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(QByteArray("blob " + QByteArray::number(content.size()) + '\0'));
    return content.open(QIODevice::ReadOnly) && hash.addData(&content) &&
           hash.result().toHex() == file.gitSha1.toLatin1();
}

} // namespace torchsetup
