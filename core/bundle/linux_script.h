#pragma once

#include "bundle/manifest.h"

#include <map>

namespace torchsetup {

// install.sh, and what it reads in place of the manifest, by their paths in the bundle. docs/files.md has the formats.
std::map<QString, QByteArray> linuxScriptFiles(const Manifest& manifest, const Catalog& catalog);

} // namespace torchsetup
