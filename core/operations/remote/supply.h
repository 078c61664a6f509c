#pragma once

#include "operations/remote/arrangement.h"

namespace torchsetup {

// Sends uv and micromamba, unless they are there. Without them, pip and the system's Python must do.
void supplyTools(RemoteComputer& computer, const Survey& survey, const Request& request, const Context& context);

// The steps that copy the projects' changed files, and the user's own bundle.
std::vector<Step> copySteps(const std::shared_ptr<RemoteComputer>& computer, const Arrangement& arranged);

// For a computer with no network: downloads here what it lacks, and sends that. `request` is this computer's.
// With `replacesTorch`, nothing that its environment has is counted on.
Result<Proposal> proposeSupply(const std::shared_ptr<RemoteComputer>& computer, const Arrangement& arranged,
                               Request request, bool replacesTorch, const Context& context);

} // namespace torchsetup
