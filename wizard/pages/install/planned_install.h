#pragma once

#include "frame/session.h"

// What the two pages that end with "Install" have in common.
namespace torchsetup {

// The download, the space that is needed and the space that is free.
QString describeSizes(const PlanView& view, const Request& request, qint64 freeBytes);

// It runs the proposal that the user has seen.
Operation agreedInstall(const Proposal& proposal, Request request, const MachineProfile& machine);

} // namespace torchsetup
