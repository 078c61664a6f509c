#pragma once

#include "base/result.h"
#include "base/task.h"
#include "catalog/catalog.h"
#include "packaging/index_page.h"
#include "sources/source_list.h"

#include <mutex>

namespace torchsetup {

// Reads the indexes and pages that a package may have to come from. Each is read once. Unlike a mirror, such a place
// cannot be passed over, so one that does not answer is an error. Any thread may ask.
class OriginPages {
public:
    explicit OriginPages(Task task) : task_(std::move(task)) {}

    // The files of that package, source packages too. None when the index does not have the name.
    Result<std::vector<WheelLink>> filesOn(const QString& index, const QString& package);
    // All the files of a page of links, or of a folder.
    Result<std::vector<WheelLink>> filesListedAt(const QString& page);
    // Asks for several packages side by side, so that later questions are answered at once.
    void prefetch(const QStringList& indexes, const QStringList& packages);

private:
    Result<std::vector<WheelLink>> read(const QUrl& page, const QString& shown, bool mayBeAbsent);

    Task task_;
    std::mutex mutex_;
    QHash<QUrl, Result<std::vector<WheelLink>>> pages_;
    QHash<QString, Error> unreachable_;
};

Failed originUnreachable(const QString& origin, const QString& detail);

// True for a file of PyPI, on any mirror or in any index that links to it.
bool isFileOfPypi(const QUrl& file, const Catalog& catalog);
// Also true for a file on the server of a listed source.
bool isPublicFile(const QUrl& file, const SourceList& sources, const Catalog& catalog);
// A record keeps no secret. This gives the address back with that of a known index, if one is on the same server.
QString withKnownCredentials(const QString& address, const QStringList& knownIndexes);

} // namespace torchsetup
