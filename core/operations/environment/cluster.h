#pragma once

#include "machine/profile.h"
#include "request/request.h"

namespace torchsetup {

// For an install that names the card of a cluster's compute nodes: what is assumed, and how to check it on one.
// `program` is Torch Setup's path there.
std::vector<Note> notesOnCluster(const Request& request, const MachineProfile& node, const QString& prefix,
                                 const QString& program);

} // namespace torchsetup
