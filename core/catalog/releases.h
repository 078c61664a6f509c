#pragma once

#include "catalog/catalog.h"

// The rows of releases.json, in which learnt releases are kept too. docs/catalog.md has the format.
namespace torchsetup {

// Throws std::exception on bad input. The catalog gives what the rows leave out.
std::vector<CatalogBuild> readReleaseRows(const Json& rows, const Catalog& catalog);

// The rows, newest first, with these builds in them too. What was learnt beside the catalog's own keys is kept.
Json withReleaseRows(Json rows, const std::vector<CatalogBuild>& builds);

// One row for each, since a nightly build has the number of a release.
Json rowsOfLearntBuilds(const std::vector<CatalogBuild>& builds);

// A whole releases.json, laid out as the built-in one is.
QByteArray formatReleasesFile(const Json& file);

} // namespace torchsetup
