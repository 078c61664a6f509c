#pragma once

#include "operations/proposal.h"
#include "sources/available_build.h"

namespace torchsetup {

// Of a build with Python and its dependencies, less the wheels that the user has.
qint64 estimatedDownloadBytes(const AvailableBuild& available);
// Of the environment, and of what the cache still lacks.
qint64 estimatedDiskBytes(qint64 downloadBytes, const std::vector<RemoteFile>& wheels, const Target& target);

} // namespace torchsetup
