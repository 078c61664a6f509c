#pragma once

#include "base/note.h"
#include <QString>

namespace torchsetup {

// The name under which the index in the user's own pip settings is listed.
inline constexpr const char* usersIndexName = "pip-config";

// The indexes that pip would ask, by its settings for the computer, the account and the environment, and by its
// variables.
struct PipIndexes {
    QString main; // empty when none is set
    QStringList extras;
};

// `prefix` is the environment's folder, or empty.
PipIndexes usersPipIndexes(const QString& prefix);

// The offer to go on without them.
Suggestion withoutPipsIndexes();

// The CA bundle that pip is told to trust, or empty.
QString usersPipCertificate();

} // namespace torchsetup
