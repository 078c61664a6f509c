#pragma once

#include "frame/session.h"

namespace torchsetup {

// A proposal, and what runs it as it was shown.
struct Planned {
    Proposal proposal;
    Operation operation;
};

// A failure becomes the proposal's obstacle.
Planned planned(const Result<Proposal>& proposal, Operation operation);

Operation agreedInstall(const Proposal& proposal, Request request, const MachineProfile& machine);

// For install, add and repair on another computer.
Planned planRemotely(const std::shared_ptr<RemoteComputer>& computer, const QString& command, const Request& request,
                     const Context& context);

// What is downloaded, and the space that it takes, in one line.
QString describeSizes(const PlanView& view);

} // namespace torchsetup
