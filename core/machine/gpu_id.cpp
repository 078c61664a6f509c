#include "machine/gpu_id.h"

namespace torchsetup {
namespace {

// A profile from saved nvidia-smi output may lack the PCI id, and one from a PC with no driver the name.
bool isSameModel(const Gpu& gpu, const GpuId& id) {
    if (!gpu.pciId.isEmpty() && !id.pciId.isEmpty()) {
        return gpu.pciId == id.pciId;
    }
    return id.isOnlyNumber() || (!id.name.isEmpty() && gpu.name == id.name);
}

} // namespace

GpuId idOfGpu(const MachineProfile& machine, size_t index) {
    GpuId id{machine.gpus.at(index).pciId, machine.gpus.at(index).name};
    for (size_t earlier = 0; earlier < index; ++earlier) {
        id.ordinal += isSameModel(machine.gpus[earlier], id) ? 1 : 0;
    }
    return id;
}

std::optional<size_t> findGpu(const MachineProfile& machine, const GpuId& id) {
    size_t seen = 0;
    for (size_t index = 0; index < machine.gpus.size(); ++index) {
        if (isSameModel(machine.gpus[index], id) && seen++ == id.ordinal) {
            return index;
        }
    }
    return std::nullopt;
}

Json gpuIdToJson(const std::optional<GpuId>& id) {
    return id ? Json{{"pci_id", orNull(id->pciId)}, {"name", orNull(id->name)}, {"ordinal", id->ordinal}} : Json();
}

std::optional<GpuId> gpuIdIn(const Json& document) {
    if (const auto card = optionalField<Json>(document, "card")) {
        return GpuId{textField(*card, "pci_id"), textField(*card, "name"), card->at("ordinal").get<size_t>()};
    }
    const auto number = optionalField<size_t>(document, "gpu");
    return number ? std::optional(GpuId{.ordinal = *number}) : std::nullopt;
}

} // namespace torchsetup
