#pragma once

#include "base/platform.h"
#include "base/result.h"

namespace torchsetup {

inline constexpr qint64 largestProjectFile = mebibyte;

// The text of a file that lists packages, however it was saved.
Result<QString> projectText(const QString& path);
Failed unreadableEntry(const QString& path, int line, const QString& entry);

} // namespace torchsetup
