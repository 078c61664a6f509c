#pragma once

#include <QString>

namespace torchsetup {

// The real name of a wheel or conda package that a browser has saved: with %2B or a space for the plus sign,
// " (1)" or " - Copy" added, or .zip at the end.
QString realPackageName(const QString& savedName);

bool isCondaPackageName(const QString& realName);

} // namespace torchsetup
