#pragma once

#include "catalog/catalog.h"
#include "machine/profile.h"
#include "resolve/build_filter.h"

namespace torchsetup {

// Whether NVIDIA's driver must be installed, or would help.
struct DriverNeed {
    enum class Kind {
        None,
        Optional, // a newer driver would unlock a newer PyTorch
        Required, // missing, broken or too old
        Blocked   // something that no driver mends: a restart, a disabled card
    };
    Kind kind = Kind::None;
    Problem why;
    Gpu gpu; // the card to find the driver for: the oldest, since its driver serves the others

    bool isMetByInstalling() const { return kind == Kind::Required || kind == Kind::Optional; }
};

// Pure.
DriverNeed driverNeedOf(const MachineProfile& machine, const Catalog& catalog, const BuildFilter& filter);

// The machine as it would be with the newest driver that its cards can take.
MachineProfile withNewDriver(MachineProfile machine, const Catalog& catalog);

} // namespace torchsetup
