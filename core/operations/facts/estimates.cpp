#include "operations/facts/estimates.h"

#include "download/downloader.h"
#include "environment/cache/cache.h"

namespace torchsetup {
namespace {

// Round figures from real installs, with the GPU libraries, whether those are in torch's wheel or in their own.
qint64 usualBytesOf(const Build& build) {
    if (build.accelerator.isCpu()) {
        return 200 * mebibyte;
    }
    return (build.accelerator.isRocm() ? 1500 : 2900) * mebibyte;
}

} // namespace

qint64 estimatedDownloadBytes(const AvailableBuild& available) {
    constexpr qint64 pythonBytes = 45 * mebibyte;
    const std::vector<RemoteFile> files = available.files();
    qint64 remote = 0;
    qint64 local = 0;
    for (const RemoteFile& file : files) {
        (file.localCopy.isEmpty() ? remote : local) += file.size.value_or(0);
    }
    if (!sizeOf(files) || !available.libraries.isComplete()) {
        remote = std::max(remote, usualBytesOf(*available.recommendation.build) - local);
    }
    return remote + pythonBytes;
}

qint64 bytesOfPackages(const Workload& workload, const AvailableBuild& available, const SitePackages& installed) {
    const std::vector<RemoteFile> ofBuild = available.files();
    qint64 bytes = 0;
    for (const PackageChange& change : diff(workload.packages.resolution.value_or(Resolution()).packages, installed)) {
        const RemoteFile* wheel = change.package.wheel();
        if (wheel != nullptr && wheel->localCopy.isEmpty() &&
            std::ranges::count(ofBuild, wheel->name, &RemoteFile::name) == 0) {
            bytes += wheel->size.value_or(0);
        }
    }
    return bytes;
}

qint64 estimatedDiskBytes(qint64 downloadBytes, const std::vector<RemoteFile>& wheels, const Target& target) {
    constexpr qint64 pythonBytes = 400 * mebibyte;
    qint64 cached = 0;
    qint64 local = 0;
    for (const RemoteFile& wheel : wheels) {
        (wheel.localCopy.isEmpty() ? cached : local) +=
            wheel.size.value_or(0) - Downloader::bytesMissing(wheel, Cache::wheelsIn(target.cacheFolder));
    }
    // The wheels unpack to about twice their size, less what an earlier environment with them has left in the store.
    const bool isRocm = !wheels.empty() && wheels.front().name.contains("+rocm"); // those to three times
    const qint64 unpacked = (isRocm ? 3 : 2) * (downloadBytes + local);
    const bool isKnownBuild = !wheels.empty() && cached + local == sizeOf(wheels);
    const qint64 shared = isKnownBuild ? std::min(Store(target.cacheFolder).bytes(), unpacked * 8 / 10) : 0;
    return downloadBytes - cached + unpacked - shared + pythonBytes * (target.installsMiniforge ? 3 : 1);
}

} // namespace torchsetup
