#pragma once

#include <QUrl>

#include <optional>
#include <vector>

namespace torchsetup {

// A file that a lock names.
struct LockedFile {
    QUrl url;
    QString sha256; // empty when the lock has none
    std::optional<qint64> size;
};

// A package in a pylock.toml (PEP 751).
struct LockedPackage {
    QString name;
    QString version;
    std::vector<LockedFile> wheels; // none when it must be built
    LockedFile source;
};

// `folder` is the lock's own, which its relative paths start from. Throws std::exception when the text is no TOML.
std::vector<LockedPackage> parsePylock(const QString& text, const QString& folder);

} // namespace torchsetup
