#include "operations/estimates.h"

#include "download/downloader.h"
#include "environment/cache.h"

namespace torchsetup {
namespace {

// Round figures from real installs. Linux's GPU builds keep their libraries in separate wheels.
qint64 estimatedWheelBytes(const Build& build) {
    if (build.accelerator.isCpu()) {
        return 200 * mebibyte;
    }
    if (build.accelerator.isRocm()) {
        return 1500 * mebibyte;
    }
    return (build.accelerator.isCuda() && build.os == Os::Windows ? 2800 : 800) * mebibyte;
}

qint64 estimatedOtherBytes(const Build& build) {
    const bool hasSeparateLibraries =
        build.accelerator.isXpu() || (build.os == Os::Linux && build.accelerator.isCuda());
    return (hasSeparateLibraries ? 2200 : 70) * mebibyte;
}

} // namespace

qint64 estimatedDownloadBytes(const Build& build, const std::vector<RemoteFile>& wheels) {
    const bool isHere = !wheels.empty() && !wheels.front().localCopy.isEmpty();
    return (isHere ? 0 : sizeOf(wheels).value_or(estimatedWheelBytes(build))) + estimatedOtherBytes(build);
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
