#include "machine/probes/nvcuda_dll.h"

#include "base/text.h"
#include "machine/probes/pe_version.h"
#include "system/host.h"

#include <QRegularExpression>

namespace torchsetup {

Version nvidiaDriverOfFileVersion(const Version& fileVersion) {
    const int number = fileVersion.part(2) % 10 * 10000 + fileVersion.part(3);
    return Version::parse(QString::asprintf("%d.%02d", number / 100, number % 100)).value_or(Version());
}

Result<MachineProfile> readNvidiaDll(const QString& path) {
    // The Toolkit's and PhysX's libraries are NVIDIA's too, and their numbers are no driver's.
    static const QRegularExpression partOfDriver(R"(NVIDIA CUDA[ \d.]+driver|\bnv(cuda\w*|ml)\.dll|NVIDIA Management)",
                                                 QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression cudaVersion(R"(CUDA (\d+\.\d+))");
    static const QRegularExpression describedDriver(R"(Version (\d{3}\.\d\d))");
    const auto resource = readPeVersion(path);
    if (!resource) {
        return failureOf(resource);
    }
    if (!resource->strings.values().join('\n').contains(partOfDriver)) {
        return fail("dll-unrecognised", Text::tr("%1 is not NVIDIA's CUDA driver library.").arg(nativePath(path)),
                    Text::tr("Give a copy of nvcuda64.dll, or the saved output of nvidia-smi."));
    }
    MachineProfile reading{
        .os = Os::Windows,
        .driver = Version::parse(describedDriver.match(resource->strings.value("FileDescription")).captured(1)),
        .cudaMax = Version::parse(cudaVersion.match(resource->strings.value("ProductName")).captured(1))};
    if (const Version derived = nvidiaDriverOfFileVersion(resource->fileVersion); derived.part(0) >= 100) {
        reading.driver = derived;
    }
    return reading;
}

MachineProfile probeNvcudaDll() {
    // System32's copy is the one in use. Where it is only a loader, the library of the same version has the CUDA
    // number; with no such copy, the newest in the driver store is the best guess.
    std::optional<MachineProfile> inUse;
    MachineProfile best;
    for (const QString& path : nvidiaDriverFiles("nvcuda.dll") + nvidiaDriverFiles("nvcuda64.dll")) {
        const auto reading = readNvidiaDll(path);
        if (!reading) {
            continue;
        }
        if (!inUse && path.section('/', 0, -2) == systemLibraryFolder()) {
            inUse = best = *reading;
        } else if (inUse ? reading->driver == inUse->driver && reading->cudaMax : reading->driver > best.driver) {
            best = *reading;
        }
    }
    return best;
}

} // namespace torchsetup
