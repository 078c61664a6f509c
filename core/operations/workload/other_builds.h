#pragma once

#include "operations/facts/facts.h"
#include "solve/resolution.h"

namespace torchsetup {

// What to try when the solver's answer for a build is poor: the other Pythons, nearest first and older before newer,
// and then, if torch is in the way, its older releases.
std::vector<BuildFilter> otherFilters(const Facts& facts, const Build& build, const Result<Resolution>& answer,
                                      const Catalog& catalog);

} // namespace torchsetup
