#pragma once

#include <QMap>
#include <QString>

#include "base/result.h"

namespace torchsetup {

// The bytes that are left under the user's limit, by mount point, from the output of `quota` or `lfs quota`.
QMap<QString, qint64> parseQuotas(const QString& output);

// What the user may still write there: the drive's free space, or less under a quota. -1 when that is not known.
qint64 roomIn(const QString& path);
// Says whether it is the drive or the quota that is too small.
Result<> checkRoom(const QString& path, qint64 neededBytes);

} // namespace torchsetup
