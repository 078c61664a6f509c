#include "machine/capability.h"

#include <algorithm>

namespace torchsetup {

std::optional<Capability> capabilityOf(const Gpu& gpu, const Catalog& catalog) {
    if (!gpu.isNvidia()) {
        return std::nullopt;
    }
    if (gpu.computeCapability) {
        return Capability{*gpu.computeCapability};
    }
    if (const GpuChip* chip = catalog.findChip(gpu.deviceId())) {
        return Capability{chip->capability};
    }
    // Only whole words count: "A10..." may be an A10 or an A100.
    const bool isCut = gpu.nameTruncated || gpu.name.endsWith("...");
    if (const GpuNameRule* rule = catalog.findGpuName(isCut ? gpu.name.section(' ', 0, -2) : gpu.name)) {
        return Capability{std::ranges::min(rule->capabilities), rule->capabilities.size() > 1};
    }
    return std::nullopt;
}

const RadeonChip* radeonChipOf(const Gpu& gpu, const Catalog& catalog) {
    return gpu.isAmd() ? catalog.radeons.find(gpu.pciId, gpu.name) : nullptr;
}

bool suitsXpu(const Gpu& gpu, const Catalog& catalog) {
    const auto holdsIt = [&](const auto& range) {
        return gpu.deviceId() >= range.first && gpu.deviceId() <= range.second;
    };
    return gpu.vendor == "intel" &&
           (gpu.name.contains(catalog.intelXpuNames) || std::ranges::any_of(catalog.intelXpuDeviceIds, holdsIt));
}

QString displayName(const Gpu& gpu) {
    if (!gpu.name.isEmpty()) {
        return gpu.name;
    }
    return gpu.isNvidia() ? Text::tr("an NVIDIA card") : Text::tr("a graphics card");
}

} // namespace torchsetup
