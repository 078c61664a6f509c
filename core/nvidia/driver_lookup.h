#pragma once

#include "base/task.h"
#include "machine/profile.h"
#include "sources/source_list.h"

namespace torchsetup {

// A driver that could be installed.
struct DriverOffer {
    Version version;
    RemoteFile file;
};

// NVIDIA's newest Windows driver for one card: by its PCI id, then by its product name. The services are undocumented,
// so every surprise gives the same error, which sends the user to NVIDIA's page.
Result<DriverOffer> lookUpDriver(const Gpu& gpu, const MachineProfile& machine, const SourceList& sources,
                                 const Context& context);

// What to do when we cannot fetch it.
Suggestion driverByHand(const Gpu& gpu, const Catalog& catalog);

// NVIDIA's files start with their version.
std::optional<Version> versionOfDriverFile(const QString& path);

} // namespace torchsetup
