#pragma once

#include "project/project.h"

namespace torchsetup {

// Looks through the source below a folder, by the rules in resources/catalog/packages.json. It passes over
// environments, hidden folders and files above 1 MB, and stops after 50,000 entries, since datasets lie there too.
std::vector<KnownBreak> findKnownBreaks(const QString& folder, const PackageFacts& facts);

} // namespace torchsetup
