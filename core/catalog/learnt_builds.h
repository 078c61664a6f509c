#pragma once

#include "catalog/catalog.h"

namespace torchsetup {

// A bad release is usually withdrawn or patched within this time.
inline constexpr int daysUntilRecommended = 14;

// The catalog with these in place of the builds that it had learnt before. A built-in row is never replaced, and of two
// learnt ones the first counts.
Catalog withLearntBuilds(Catalog catalog, const std::vector<CatalogBuild>& learnt, const QDate& today);

std::vector<CatalogBuild> learntBuildsOf(const Catalog& catalog);

// Whether both are the same variant of one release for one system. A newer nightly build takes an older one's place.
bool isSameRow(const CatalogBuild& one, const CatalogBuild& other);

} // namespace torchsetup
