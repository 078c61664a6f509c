#pragma once

#include "base/note.h"
#include "base/text.h"

#include <QString>
#include <QUrl>

#include <optional>
#include <vector>

namespace torchsetup {

// One place that has a file.
struct Mirror {
    QString name; // of the source, for the user
    QUrl url;
    int connections = 8;       // the most that its host should see from us
    double bytesPerSecond = 0; // as last measured, or 0
    QString filesPath;         // of an index, as in Source
    QByteArray authorization;  // which no redirect to another host takes along
};

// A file to fetch, with every place that has it.
struct RemoteFile {
    QString name;
    std::vector<Mirror> mirrors; // best first
    QString sha256;              // empty when none is known
    std::optional<qint64> size;
    QString localCopy;     // set when a folder of the user's has it, which is then only read
    bool isSigned = false; // its signature is checked instead of a hash
    QByteArray content;    // of a small file that we have made ourselves, and that no mirror has
    // Used where the source publishes no full SHA-256.
    QString gitSha1;
    QString sha256Start;

    bool hasHash() const { return !sha256.isEmpty() || !gitSha1.isEmpty() || !sha256Start.isEmpty(); }
};

inline Note noHashNote(const RemoteFile& file) {
    return {"no-hash", Note::Level::Warning,
            Text::tr("No SHA-256 is known for %1, so it cannot be checked.").arg(file.name)};
}

} // namespace torchsetup
