#pragma once

#include "base/result.h"
#include "catalog/catalog.h"

#include <QDateTime>

namespace torchsetup {

// releases.json in the state folder. docs/files.md has the format.
struct LearntReleases {
    // When one list of sources was last asked one question.
    struct Check {
        QDateTime time;
        bool isComplete = false;
        QStringList unread;
    };

    std::vector<CatalogBuild> builds;
    QMap<QString, Check> checks;

    // It takes the place of the same row.
    void put(const CatalogBuild& build);
};

// Empty when there is no such file.
Result<LearntReleases> readLearntReleases(const Catalog& catalog);
// It is only a cache, so a failed write is ignored. A file of a later Torch Setup is left alone.
void changeLearntReleases(const Catalog& catalog, const std::function<void(LearntReleases&)>& change);

// With the releases that were learnt before, but no nightly builds.
Catalog withRememberedReleases(const Catalog& catalog);

// After the real files of a learnt build were installed and verified: they tell its kernels, and one that failed is
// no longer recommended.
void confirmLearntBuild(const CatalogBuild& build, const QString& sitePackages, bool works, const Catalog& catalog);

} // namespace torchsetup
