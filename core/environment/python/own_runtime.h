#pragma once

#include "catalog/catalog.h"
#include "environment/environment.h"

namespace torchsetup {

// The files of a Visual C++ runtime that is older than the catalog needs, in the folders of this Python that Windows
// searches before its own. For a venv those are its base's.
QStringList outdatedRuntimeFiles(const Environment& environment, const Catalog& catalog);

} // namespace torchsetup
