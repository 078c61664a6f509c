#pragma once

#include "environment/integration/pip_settings.h"

namespace torchsetup {

// mirrors.json: the defaults that we gave an environment, so that only those are taken back. It holds no password.
struct MirrorRecord {
    PipSettings::Index index;
    QString channel;

    static QString pathIn(const QString& prefix);
    // Empty when there is none.
    static MirrorRecord of(const QString& prefix);
    Result<> saveIn(const QString& root) const;

    // Whether the environment's .condarc is still the one that we wrote.
    bool matchesCondarc(const QString& prefix) const;
};

bool hasKeptMirrors(const QString& prefix);
// Leaves whatever the user has changed since.
Result<> takeBackMirrors(const QString& prefix);

QByteArray condarcFor(const QString& channel);

} // namespace torchsetup
