#pragma once

#include "sources/source_list.h"

namespace torchsetup {

// Which builds are worth reading about. Each one for CUDA costs 1.3 MB.
struct LearningScope {
    Os os = hostOs;
    std::vector<Accelerator::Kind> kinds;
    Accelerator likeliest; // which is read first, and asked of a mirror that has no page for all variants
    bool isNightly = false;
    QStringList nightlyPackages; // that must all be there for a date
};

// What the sources have that the built-in catalog lacks.
struct Findings {
    std::vector<CatalogBuild> builds;
    QStringList yanked; // labels
    QStringList unread; // labels of those that are listed, but whose files could not be read
    bool isAnswered = false;
};

// A build that the catalog has learnt in full before is not read again. A cancelled task gives what was found so far.
Findings learnFromSources(const std::vector<Source>& sources, const LearningScope& scope, const Context& context);

} // namespace torchsetup
