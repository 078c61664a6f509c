#include "doctor/checks/gpu_checks.h"

#include "doctor/checks/radeon_checks.h"
#include "resolve/build.h"

namespace torchsetup {
namespace {

constexpr const char* id = "build-fit";

std::vector<Version> architecturesOf(const Json& torchFacts) {
    static const QRegularExpression compiled(R"(\Asm_(\d+)(\d)[a-z]?\z)");
    std::vector<Version> architectures;
    for (const Json& name : torchFacts.value("kernels", Json::array())) {
        if (const auto match = compiled.match(name.get<QString>()); match.hasMatch()) {
            architectures.emplace_back(match.captured(1).toInt(), match.captured(2).toInt());
        }
    }
    return architectures;
}

QString checkCpuBuild(VerificationBuilder& builder, const Hardware& hardware, bool cpuWasChosen) {
    if (cpuWasChosen) {
        builder.pass(id, Text::tr("This is the CPU build, as you chose."));
    } else if (hardware.cards.empty()) {
        builder.pass(id, Text::tr("This is the CPU build, and this computer has no GPU that PyTorch can use."));
    } else if (!hardware.driver) {
        builder.warn(
            id, Text::tr("This is the CPU build. With a driver, %1 could run a GPU build.").arg(hardware.cardNames()));
    } else {
        builder.fail(id, Text::tr("This is the CPU build, so %1 is not used.").arg(hardware.cardNames()),
                     "cpu-only-build");
    }
    return "cpu";
}

bool fitsCards(VerificationBuilder& builder, const std::vector<Version>& architectures, const Hardware& hardware) {
    if (architectures.empty()) {
        return true;
    }
    for (const Card& card : hardware.cards) {
        if (!architecturesServe(architectures, card.capability)) {
            builder.fail(id,
                         Text::tr("This build has no code for %1 (compute capability %2).")
                             .arg(card.name, card.capability.text()),
                         card.capability > std::ranges::max(architectures) ? "gpu-too-new-for-build"
                                                                           : "gpu-too-old-for-build");
            return false;
        }
    }
    return true;
}

bool fitsDriver(VerificationBuilder& builder, const Version& cuda, const Hardware& hardware) {
    if (!hardware.driver) {
        builder.fail(id, Text::tr("No working NVIDIA driver was found."), "no-nvidia-driver");
        return false;
    }
    const auto release = builder.catalog().findCuda(cuda.firstTwoParts());
    if (release && *hardware.driver < release->drivers(hardware.os).minimum) {
        builder.fail(id,
                     Text::tr("This build needs driver %1 or newer, and yours is %2.")
                         .arg(release->drivers(hardware.os).minimum.text(), hardware.driver->text()),
                     "driver-too-old");
        return false;
    }
    return true;
}

} // namespace

QString checkBuildFit(VerificationBuilder& builder, const Json& torchFacts, const Hardware& hardware,
                      bool cpuWasChosen) {
    const auto cuda = Version::parse(textField(torchFacts, "cuda"));
    if (const bool isRocm = !textField(torchFacts, "hip").isEmpty();
        isRocm || builder.inventory().accelerator.value_or(Accelerator()).isXpu()) {
        builder.skip(id, isRocm ? Text::tr("This is a build for AMD's GPUs, which only computing can prove.")
                                : Text::tr("This is a build for Intel's GPUs, which only computing can prove."));
        return cpuWasChosen ? "cpu" : isRocm ? "cuda" : "xpu";
    }
    if (!cpuWasChosen && hardware.usualKind() == Accelerator::Kind::Rocm) {
        reportUnusedRadeon(builder, id, hardware);
        return "cpu";
    }
    if (!cuda) {
        return checkCpuBuild(builder, hardware, cpuWasChosen);
    }
    if (cpuWasChosen || !hardware.wantsCuda()) {
        builder.warn(id, cpuWasChosen ? Text::tr("This is a CUDA build. It is checked on the CPU, as you chose.")
                                      : Text::tr("This is a CUDA build, but this computer has no GPU that it can use, "
                                                 "so it computes on the CPU."));
        return "cpu";
    }
    if (!fitsCards(builder, architecturesOf(torchFacts), hardware) || !fitsDriver(builder, *cuda, hardware)) {
        return "cpu";
    }
    builder.pass(id, Text::tr("The CUDA %1 build fits the card and driver %2.")
                         .arg(cuda->text(), hardware.driver.value_or(Version()).text()));
    return "cuda";
}

void checkRoomForWorkers(VerificationBuilder& builder, qint64 commitFreeBytes, bool isCudaBuild) {
    constexpr int processes = 3;
    const qint64 needed = processes * (isCudaBuild ? 3 * gibibyte : gibibyte / 2);
    if (commitFreeBytes < needed) {
        builder.warn("memory", Text::tr("Memory and page file have %1 free, and training with two DataLoader workers "
                                        "needs about %2. Close programs, enlarge the page file or use num_workers=0.")
                                   .arg(formatBytes(commitFreeBytes), formatBytes(needed)));
    } else {
        builder.pass("memory", Text::tr("Memory and page file have %1 free.").arg(formatBytes(commitFreeBytes)));
    }
}

void checkCardsLeftOut(VerificationBuilder& builder, const MachineProfile& machine, int cudnn,
                       const QString& visibleCards) {
    const Catalog& catalog = builder.catalog();
    const auto old = std::ranges::find_if(machine.gpus, [&](const Gpu& gpu) {
        return gpu.isNvidia() && gpu.computeCapability && *gpu.computeCapability < catalog.cudnnOldestCapability;
    });
    if (cudnn >= catalog.cudnnRefusesOldCardsFrom && !visibleCards.isEmpty() && old != machine.gpus.end()) {
        builder.warn("other-gpu",
                     Text::tr("This build's cuDNN does not start while it can see %1. Before you run Python, "
                              "set the variables CUDA_DEVICE_ORDER=PCI_BUS_ID and CUDA_VISIBLE_DEVICES=%2")
                         .arg(old->name, visibleCards));
    }
}

} // namespace torchsetup
