#pragma once

#include "catalog/packages.h"
#include "environment/inventory/installed.h"

// The gigabytes of CUDA, ROCm and oneAPI wheels that a torch brings along.
namespace torchsetup {

// Those among the installed packages that came with its torch.
QStringList gpuLibrariesOfTorch(const std::vector<Distribution>& installed, const Version& python,
                                const PackageFacts& facts);

// Those of the `libraries` that nothing needs, once the staged packages have replaced their namesakes.
QStringList orphansAmong(const QStringList& libraries, const std::vector<Distribution>& installed,
                         const std::vector<Distribution>& staged, const Version& python);

} // namespace torchsetup
