#pragma once

#include "base/result.h"

#include <QByteArray>
#include <QRegularExpression>

#include <functional>

namespace torchsetup {

// Zip files, wheels and conda packages, through libarchive. A file that is cut short or is no archive gives the error
// "archive-damaged".

// The first file whose path matches; empty when there is none. It looks into the inner archives of a .conda package.
Result<QByteArray> readArchiveMember(const QString& archive, const QRegularExpression& path, qint64 limit);

// Writes each regular file where `placeOf` says, and skips those for which it returns nothing. The archive's own paths
// never reach the disk. Returns the files written.
Result<QStringList> extractArchive(const QString& archive, const std::function<QString(const QString& path)>& placeOf);

} // namespace torchsetup
