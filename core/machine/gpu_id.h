#pragma once

#include "base/json.h"
#include "machine/profile.h"

namespace torchsetup {

// Names a card by what it is, so that a choice survives a card being added, removed or listed in another place.
// With neither a PCI id nor a name it matches every card, and `ordinal` is then the number that detect shows.
struct GpuId {
    QString pciId;
    QString name;
    size_t ordinal = 0; // among the cards that match

    bool isOnlyNumber() const { return pciId.isEmpty() && name.isEmpty(); }
    bool operator==(const GpuId&) const = default;
};

GpuId idOfGpu(const MachineProfile& machine, size_t index);
// Its place in the profile; nothing when that card is not there.
std::optional<size_t> findGpu(const MachineProfile& machine, const GpuId& id);

// Under the key "card". Reading also takes the bare number that format 1 kept under "gpu", and throws on bad input.
Json gpuIdToJson(const std::optional<GpuId>& id);
std::optional<GpuId> gpuIdIn(const Json& document);

} // namespace torchsetup
