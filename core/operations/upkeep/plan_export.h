#pragma once

#include "operations/proposal.h"
#include "packages/export/frozen_environment.h"

namespace torchsetup {

// Runs the environment's Python, and does not import torch.
Result<FrozenEnvironment> freezeForExport(const Environment& environment, const Request& request,
                                          const Context& context);

// The file's name decides its format. A file that is in the way is set aside.
Result<Proposal> proposeExport(const Request& request, const QString& file, const Context& context);

} // namespace torchsetup
