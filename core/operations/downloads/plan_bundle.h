#pragma once

#include "bundle/machine_groups.h"
#include "operations/drive.h"
#include "steps/bundle_steps.h"

namespace torchsetup {

// A bundle that is to be made.
struct BundleRequest {
    std::vector<NamedMachine> machines;
    Request request;
    QString folder;
    QString windowsProgram; // its folder; this program's own when empty
    bool holdsCode = false; // of the project
    std::optional<ServerStock> server;
};

// Changes nothing. The proposal's target is the bundle's folder.
Result<Proposal> proposeBundle(const BundleRequest& bundle, const Context& context);
Operation bundleOperation(const BundleRequest& bundle);

} // namespace torchsetup
