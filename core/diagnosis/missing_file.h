#pragma once

#include "diagnosis/scene.h"

namespace torchsetup {

// For a file or a folder that the script expects. The only fix is to start the script in a folder from which the path
// exists.
std::optional<Finding> findMissingFile(const PythonError& error, const Scene& scene, const Catalog& catalog);

} // namespace torchsetup
