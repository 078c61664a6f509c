#include "catalog/catalog.h"

#include <algorithm>

namespace torchsetup {
namespace {

template <class T, class Predicate>
const T* findIn(const std::vector<T>& items, Predicate matches) {
    const auto found = std::ranges::find_if(items, matches);
    return found == items.end() ? nullptr : &*found;
}

} // namespace

const KnownCause* Catalog::findCause(const QString& code) const {
    return findIn(causes, [&](const KnownCause& cause) { return cause.code == code; });
}

const CudaRelease* Catalog::findCuda(const Version& cuda) const {
    return findIn(cudaReleases, [&](const CudaRelease& release) { return release.cuda == cuda; });
}

const GpuChip* Catalog::findChip(int nvidiaDeviceId) const {
    return findIn(gpuChips, [&](const GpuChip& chip) {
        return nvidiaDeviceId >= chip.firstDeviceId && nvidiaDeviceId <= chip.lastDeviceId;
    });
}

const GpuNameRule* Catalog::findGpuName(const QString& name) const {
    return findIn(gpuNames, [&](const GpuNameRule& rule) { return rule.pattern.match(name).hasMatch(); });
}

std::optional<Version> Catalog::cudaOfDriver(const Version& driver, Os os) const {
    std::optional<Version> newest;
    for (const CudaRelease& release : cudaReleases) {
        if (driver >= release.drivers(os).native) {
            newest = release.cuda;
        }
    }
    return newest;
}

std::optional<Version> Catalog::lastDriverFor(const Version& capability) const {
    const auto* last = findIn(lastDrivers, [&](const LastDriver& entry) { return capability <= entry.upToCapability; });
    return last != nullptr ? std::optional(last->driver) : std::nullopt;
}

} // namespace torchsetup
