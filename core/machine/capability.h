#pragma once

#include "catalog/catalog.h"
#include "machine/profile.h"

namespace torchsetup {

struct Capability {
    Version value;
    bool isAssumed = false; // the name is sold with several chips, and this is the oldest
};

// An NVIDIA card's compute capability: as the driver reports it, else by PCI id, else by name.
std::optional<Capability> capabilityOf(const Gpu& gpu, const Catalog& catalog);

// Nothing for any card but one that AMD's builds have code for.
const RadeonChip* radeonChipOf(const Gpu& gpu, const Catalog& catalog);

// Whether PyTorch's xpu build is made for this Intel GPU.
bool suitsXpu(const Gpu& gpu, const Catalog& catalog);

// The name, or a placeholder where none is known.
QString displayName(const Gpu& gpu);

} // namespace torchsetup
