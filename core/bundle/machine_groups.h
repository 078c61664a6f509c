#pragma once

#include "base/note.h"
#include "catalog/catalog.h"
#include "machine/profile.h"
#include "resolve/build_filter.h"

namespace torchsetup {

// A computer that a bundle is for.
struct NamedMachine {
    QString name;
    MachineProfile profile;
};

// Computers that one build serves.
struct MachineGroup {
    QStringList names;
    MachineProfile profile; // with all their cards, and the oldest of their drivers
};

// Puts together the machines that one build can serve. One that no build serves stays alone. Pure.
std::vector<MachineGroup> groupMachines(const std::vector<NamedMachine>& machines, const Catalog& catalog,
                                        const BuildFilter& filter);

// A computer known only by its card's name. With no driver given, the oldest that a usual build needs is assumed.
Result<MachineProfile> machineWithCard(const QString& name, Os os, const std::optional<Version>& driver,
                                       const Catalog& catalog);

// The computer that a build is chosen for. On a cluster's login node that is one with the card that the user names, and
// the CPU build must be asked for.
Result<MachineProfile> computeNodeOf(const MachineProfile& machine, const Request& request, const Catalog& catalog);

// Each file is one machine, named after the file.
Result<std::vector<NamedMachine>> readNamedMachines(const QStringList& paths);

Note assumedDriverNote(const MachineProfile& machineWithCard);

} // namespace torchsetup
