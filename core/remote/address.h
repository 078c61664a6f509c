#pragma once

#include "base/result.h"

namespace torchsetup {

// Another computer, as the user has named it.
struct RemoteAddress {
    enum class Kind { Ssh, Wsl };

    Kind kind = Kind::Ssh;
    QString name; // [USER@]HOST, or the distribution
    int port = 0; // 0 for that of the user's settings
    QString configFile;

    bool isWsl() const { return kind == Kind::Wsl; }
    QString shown() const;
    bool operator==(const RemoteAddress&) const = default;
};

// Also takes HOST:PORT, an ssh:// address, and the "ssh -p PORT USER@HOST" that rented servers show.
Result<RemoteAddress> parseSshAddress(const QString& typed, const QString& configFile = {});

} // namespace torchsetup
