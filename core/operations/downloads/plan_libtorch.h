#pragma once

#include "operations/drive.h"

namespace torchsetup {

// PyTorch's library for C++, into a folder of the user's.
struct LibTorchRequest {
    Request request; // of which the build is chosen
    QString folder;
    bool isDebug = false;
};

// Changes nothing. The proposal's target is that folder, and its one file the zip.
Result<Proposal> proposeLibTorch(const LibTorchRequest& wanted, const MachineProfile& machine, const Context& context);
Operation libTorchOperation(const LibTorchRequest& wanted, const MachineProfile& machine);

// Where it is, and whether it was proved to compute.
QString describeLibTorch(const Outcome& outcome, const QString& folder);

} // namespace torchsetup
