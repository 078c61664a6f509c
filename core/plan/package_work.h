#pragma once

#include "solve/needs.h"
#include "solve/resolution.h"

namespace torchsetup {

// The packages that a plan brings beside torch.
struct PackageWork {
    Needs needs;
    // None when the packages can be worked out only once the plan runs, as when there is no Python yet.
    std::optional<Resolution> resolution;
    std::vector<RemoteFile> torchWheels;
    BuildSettings build;
    bool isForNewEnvironment = false;
};

} // namespace torchsetup
