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

std::optional<CudaRelease> Catalog::findCuda(const Version& cuda) const {
    const auto* known = findIn(cudaReleases, [&](const CudaRelease& release) { return release.cuda == cuda; });
    if (known != nullptr) {
        return *known;
    }
    if (cudaReleases.empty() || cuda < cudaReleases.back().cuda) {
        return std::nullopt;
    }
    CudaRelease assumed = cudaReleases.back();
    assumed.isKnown = false;
    assumed.hasKnownMajor = cuda.part(0) == assumed.cuda.part(0);
    assumed.cuda = cuda;
    if (!assumed.hasKnownMajor) {
        assumed.onWindows.minimum = assumed.onWindows.native;
        assumed.onLinux.minimum = assumed.onLinux.native;
    }
    return assumed;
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

Version Catalog::glibcNeededBy(const CatalogBuild& build) const {
    Version needed(2, 0);
    for (const GlibcNeed& need : glibcNeeds) {
        if (build.release >= need.fromRelease &&
            (need.variants.isEmpty() || need.variants.contains(build.accelerator.tag()))) {
            needed = std::max(needed, need.glibc);
        }
    }
    return needed;
}

} // namespace torchsetup
