#pragma once

#include "catalog/catalog.h"
#include "machine/profile.h"
#include "request/request.h"
#include "resolve/build.h"

namespace torchsetup {

// The offer of the release before this one, for the same Python and kind of GPU, should this one fail its check.
std::optional<Suggestion> fallbackFor(const Build& build, const MachineProfile& machine, const Request& request,
                                      const Catalog& catalog);

} // namespace torchsetup
