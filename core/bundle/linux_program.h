#pragma once

#include "catalog/catalog.h"
#include "download/download_meter.h"
#include "environment/cache/cache.h"
#include "sources/source_list.h"

namespace torchsetup {

// Our program for any Linux, which bundles and servers get. A Linux build that has none beside it gives itself.
Result<QString> linuxProgram();

// Whether that is a build which needs this computer's own libraries.
bool needsOwnLibraries(const QString& program);

// The zip with Linux's uv and micromamba, in the cache. They are fetched by their pinned hashes when first needed.
Result<QString> linuxTools(const SourceList& sources, const Cache& cache, DownloadMeter& meter, const Context& context);

} // namespace torchsetup
