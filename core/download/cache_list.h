#pragma once

#include "base/result.h"

#include <QStringList>

#include <optional>

namespace torchsetup {

// The cache's list of what we put into it, since its folder may also hold files of the user's. A name is added before
// the file is made. docs/files.md has the format.
class CacheList {
public:
    explicit CacheList(QString cacheFolder);
    // Of the cache that the folder belongs to, if it belongs to one.
    static std::optional<CacheList> above(const QString& folder);

    QString path() const;
    Result<> create() const;

    // Adds a file, or a folder that a tool fills, unless something of that name is already there.
    Result<> claimFile(const QString& file) const;
    Result<> claimFolder(const QString& folder) const;

    // Forgets all else.
    Result<> keepOnlyFolder(const QString& folder) const;

    QStringList files() const;
    QStringList folders() const;

private:
    QStringList lines() const;
    Result<> claim(const QString& entry, const QString& line) const;

    QString cache_;
};

} // namespace torchsetup
