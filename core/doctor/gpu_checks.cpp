#include "doctor/gpu_checks.h"

#include "advice/build.h"

namespace torchsetup {
namespace {

constexpr const char* id = "build-fit";

std::vector<Version> kernelsOf(const Json& torchFacts) {
    static const QRegularExpression compiled(R"(\Asm_(\d+)(\d)[a-z]?\z)");
    std::vector<Version> kernels;
    for (const Json& name : torchFacts.value("kernels", Json::array())) {
        if (const auto match = compiled.match(name.get<QString>()); match.hasMatch()) {
            kernels.emplace_back(match.captured(1).toInt(), match.captured(2).toInt());
        }
    }
    return kernels;
}

QString checkCpuBuild(Findings& findings, const Hardware& hardware, bool cpuWasChosen) {
    if (cpuWasChosen) {
        findings.pass(id, Text::tr("This is the CPU build, as you chose."));
    } else if (hardware.cards.empty()) {
        findings.pass(id, Text::tr("This is the CPU build, and this computer has no GPU that PyTorch can use."));
    } else if (!hardware.driver) {
        findings.warn(
            id, Text::tr("This is the CPU build. With a driver, %1 could run a GPU build.").arg(hardware.cardNames()));
    } else {
        findings.fail(id, Text::tr("This is the CPU build, so %1 is not used.").arg(hardware.cardNames()),
                      "cpu-only-build");
    }
    return "cpu";
}

bool fitsCards(Findings& findings, const std::vector<Version>& kernels, const Hardware& hardware) {
    for (const Card& card : kernels.empty() ? std::vector<Card>() : hardware.cards) {
        if (!kernelsServe(kernels, card.capability)) {
            findings.fail(id,
                          Text::tr("This build has no code for %1 (compute capability %2).")
                              .arg(card.name, card.capability.text()),
                          card.capability > std::ranges::max(kernels) ? "gpu-too-new-for-build"
                                                                      : "gpu-too-old-for-build");
            return false;
        }
    }
    return true;
}

bool fitsDriver(Findings& findings, const Version& cuda, const Hardware& hardware) {
    if (!hardware.driver) {
        findings.fail(id, Text::tr("No working NVIDIA driver was found."), "no-nvidia-driver");
        return false;
    }
    const CudaRelease* release = shippedCatalog().findCuda(cuda.firstTwoParts());
    if (release != nullptr && *hardware.driver < release->drivers(hardware.os).minimum) {
        findings.fail(id,
                      Text::tr("This build needs driver %1 or newer, and yours is %2.")
                          .arg(release->drivers(hardware.os).minimum.text(), hardware.driver->text()),
                      "driver-too-old");
        return false;
    }
    return true;
}

} // namespace

QString checkBuildFit(Findings& findings, const Json& torchFacts, const Hardware& hardware, bool cpuWasChosen) {
    const auto cuda = Version::parse(textField(torchFacts, "cuda"));
    if (const bool isRocm = !textField(torchFacts, "hip").isEmpty();
        isRocm || findings.inventory().torchVariant == "xpu") {
        findings.skip(id, Text::tr("This build is for another maker's GPU, so only computing can prove it."));
        return isRocm ? "cuda" : "xpu";
    }
    if (!cuda) {
        return checkCpuBuild(findings, hardware, cpuWasChosen);
    }
    if (cpuWasChosen || !hardware.wantsCuda()) {
        findings.warn(id, cpuWasChosen ? Text::tr("This is a CUDA build. It is checked on the CPU, as you chose.")
                                       : Text::tr("This is a CUDA build, but this computer has no GPU that it can use, "
                                                  "so it computes on the CPU."));
        return "cpu";
    }
    if (!fitsCards(findings, kernelsOf(torchFacts), hardware) || !fitsDriver(findings, *cuda, hardware)) {
        return "cpu";
    }
    findings.pass(id, Text::tr("The CUDA %1 build fits the card and driver %2.")
                          .arg(cuda->text(), hardware.driver.value_or(Version()).text()));
    return "cuda";
}

void checkRoomForWorkers(Findings& findings, qint64 commitFreeBytes, bool isCudaBuild) {
    constexpr int processes = 3;
    const qint64 needed = processes * (isCudaBuild ? 3 * gibibyte : gibibyte / 2);
    if (commitFreeBytes < needed) {
        findings.warn("memory", Text::tr("Memory and page file have %1 free, and training with two DataLoader workers "
                                         "needs about %2. Close programs, enlarge the page file or use num_workers=0.")
                                    .arg(formatBytes(commitFreeBytes), formatBytes(needed)));
    } else {
        findings.pass("memory", Text::tr("Memory and page file have %1 free.").arg(formatBytes(commitFreeBytes)));
    }
}

} // namespace torchsetup
