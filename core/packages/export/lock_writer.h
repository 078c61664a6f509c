#pragma once

#include "download/download_meter.h"
#include "environment/cache/cache.h"
#include "packages/export/frozen_environment.h"

namespace torchsetup {

// The environment as a pylock.toml (PEP 751), for this system and this Python. The indexes are asked for each file's
// address and hash, and a file whose hash none tells is downloaded. It fails rather than leave a package out.
Result<QString> pylockOf(const FrozenEnvironment& frozen, const SourceList& sources, const Cache& cache,
                         DownloadMeter& meter, const Context& context);

} // namespace torchsetup
