#pragma once

#include "resolve/build.h"
#include "resolve/build_filter.h"
#include "resolve/hardware.h"

namespace torchsetup {

// Everything that a choice depends on. It is a value, so that "what if" is a changed copy.
struct ResolverInput {
    const Catalog* catalog = nullptr;
    Hardware hardware;
    BuildFilter filter;
    Availability availability;
};

// Whether one build works here. The requested version and variant play no part.
Candidate evaluate(const CatalogBuild& entry, const ResolverInput& input);

// The working builds that fit the filter, best first. For a machine with a usable GPU they are never CPU builds,
// unless that was asked for.
std::vector<Candidate> workingBuilds(const ResolverInput& input);

// Rises with the version of CUDA, and is 0 without it.
int cudaOrder(const CatalogBuild& build);

bool matchesPins(const CatalogBuild& entry, const ResolverInput& input);

} // namespace torchsetup
