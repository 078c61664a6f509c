#pragma once

#include "download/byte_ranges.h"

#include <QHash>

namespace torchsetup {

// What NAME.part.json says about NAME.part. docs/files.md has the format.
struct ResumeRecord {
    QString sha256; // the expected one, or empty
    std::optional<qint64> size;
    QHash<QString, QString> validators; // by mirror address
    ByteRanges held;                    // read back without origins: no mirror is blamed for an earlier run's bytes

    QByteArray toJson() const;
    // Nothing when it is damaged, or claims bytes beyond those in the partial file.
    static std::optional<ResumeRecord> parse(const QByteArray& json, qint64 partialFileSize);
};

} // namespace torchsetup
