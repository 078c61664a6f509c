#pragma once

#include "catalog/catalog.h"
#include "machine/profile.h"
#include "system/pci.h"

namespace torchsetup {

// Names each card, even one that has no driver to name it.
MachineProfile readingOfDevices(const std::vector<DisplayDevice>& devices, const Catalog& catalog,
                                bool isLaptop = false);

SystemFacts probeSystem();

} // namespace torchsetup
