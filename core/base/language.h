#pragma once

#include "base/result.h"

namespace torchsetup {

// "en", "zh", or empty to follow the system.
Result<> useLanguage(const QString& language);

QString currentLanguage();
// In that language itself.
QString otherLanguageName();

} // namespace torchsetup
