#pragma once

#include "solve/resolution.h"

namespace torchsetup {

// What the user must hear of before these packages are installed: moved pins, and what is replaced or would break.
std::vector<Note> notesOnVersions(const Resolution& resolution, const SitePackages& site);

// For a resolution that was made after the user agreed to the plan.
Result<> checkBreaksNothingMore(const Resolution& late, const Resolution& agreed);
std::optional<Note> noteOnLateChanges(const Resolution& late, const Resolution& agreed, const SitePackages& site);

} // namespace torchsetup
