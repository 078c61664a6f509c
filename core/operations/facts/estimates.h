#pragma once

#include "operations/proposal.h"
#include "sources/available_build.h"

namespace torchsetup {

// Of a build with its Python, less the wheels that the user has.
qint64 estimatedDownloadBytes(const AvailableBuild& available);
// Of the other packages that a plan downloads, as far as their sources tell.
qint64 bytesOfPackages(const Workload& workload, const AvailableBuild& available, const SitePackages& installed);
// Of the environment, and of what the cache still lacks.
qint64 estimatedDiskBytes(qint64 downloadBytes, const std::vector<RemoteFile>& wheels, const Target& target);

} // namespace torchsetup
