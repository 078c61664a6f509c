#pragma once

#include <QByteArray>
#include <QRegularExpression>

#include <functional>
#include <optional>

namespace torchsetup {

// Takes single members out of a zip file of which only ranges can be read. libarchive would visit every member.
class RangedZip {
public:
    // Gives the bytes from `begin` up to `end`, or a result of another size when the read fails.
    using ReadRange = std::function<QByteArray(qint64 begin, qint64 end)>;

    // Reads the zip's directory. Nothing when that fails, or the file is no zip.
    static std::optional<RangedZip> open(qint64 size, ReadRange read);

    QStringList paths() const;
    // Empty when there is no such member, and nothing when it cannot be read.
    std::optional<QByteArray> member(const QRegularExpression& path) const;

private:
    QByteArray bytesAt(qint64 begin, qint64 count) const;

    ReadRange read_;
    qint64 size_ = 0;
    QByteArray tail_;
    QByteArray directory_;
};

} // namespace torchsetup
