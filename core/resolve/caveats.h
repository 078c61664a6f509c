#pragma once

#include "resolve/rules.h"

namespace torchsetup {

// Adds what the user should know of a build that works, and whether it is only a last resort.
void addCaveats(Candidate& candidate, const CatalogBuild& entry, const ResolverInput& input);

// For a machine that gets the CPU build: what its Intel or AMD graphics could have.
std::vector<Note> notesOnOtherGpus(const MachineProfile& profile, const Catalog& catalog);

} // namespace torchsetup
