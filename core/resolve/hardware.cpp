#include "resolve/hardware.h"

#include "machine/capability.h"

#include <algorithm>

namespace torchsetup {
namespace {

using enum Note::Level;

void addNvidiaCard(const Gpu& gpu, const Catalog& catalog, Hardware& hardware) {
    const QString name = displayName(gpu);
    const auto capability = capabilityOf(gpu, catalog);
    if (!capability) {
        hardware.hasUnidentifiedCard = true;
        return;
    }
    const QString number = capability->value.text();
    if (capability->isAssumed) {
        hardware.notes.push_back({"gpu-assumed", Warning,
                                  Text::tr("%1 is sold with different chips, so the oldest (compute capability %2) is "
                                           "assumed. Run Torch Setup on that PC to be sure.")
                                      .arg(name, number)});
    }
    const auto serves = [&](const CatalogBuild& build) {
        return build.os == hardware.os && architecturesServe(build.architectures, capability->value);
    };
    if (std::ranges::any_of(catalog.builds, serves)) {
        hardware.cards.push_back({name, capability->value});
    } else if (catalog.lastDriverFor(capability->value)) {
        hardware.notes.push_back(
            {"gpu-too-old", Warning,
             Text::tr("%1 (compute capability %2) is too old for every PyTorch build, so it will not be used.")
                 .arg(name, number)});
    } else {
        hardware.hasTooNewCard = true;
        hardware.notes.push_back(
            {"gpu-too-new", Warning,
             Text::tr("No PyTorch build that could be found, not even a nightly one, has code for %1 "
                      "(compute capability %2), so it will not be used.")
                 .arg(name, number)});
    }
}

void addRadeons(const MachineProfile& profile, const Catalog& catalog, const std::optional<GpuId>& onlyGpu,
                Hardware& hardware) {
    const auto asked = onlyGpu ? findGpu(profile, *onlyGpu) : std::nullopt;
    const bool isAskedRadeon = asked && radeonChipOf(profile.gpus[*asked], catalog) != nullptr;
    for (size_t index = 0; index < profile.gpus.size(); ++index) {
        const RadeonChip* chip = radeonChipOf(profile.gpus[index], catalog);
        if (chip != nullptr && (!isAskedRadeon || index == asked)) {
            hardware.radeons.push_back({profile.gpus[index], *chip});
        }
    }
    const auto isIntegrated = [](const Radeon& radeon) { return radeon.chip.isIntegrated; };
    if (!std::ranges::all_of(hardware.radeons, isIntegrated)) {
        std::erase_if(hardware.radeons, isIntegrated);
    }
    hardware.hasOtherAmdGpu = std::ranges::count_if(profile.gpus, &Gpu::isAmd) > std::ssize(hardware.radeons);
}

Note armNote(const MachineProfile& profile, const Catalog& catalog) {
    Note note{"windows-on-arm", Warning,
              Text::tr("This computer has an ARM processor. Torch Setup installs the CPU build for Intel and AMD "
                       "processors, which Windows runs by emulation: it is slow, and uses no GPU or NPU.")};
    note.suggestions.push_back(
        {Text::tr("For more speed, install an ARM64 Python yourself, and in it PyTorch's ARM64 build from %1")
             .arg(std::ranges::any_of(profile.gpus, &Gpu::isNvidia) ? catalog.pages.armCudaWheels.text()
                                                                    : catalog.pages.wheels.text() + "/cpu")});
    return note;
}

// A driver that speaks of a card, where nothing listed the machine's cards at all.
bool hintsAtUnlistedCard(const MachineProfile& profile) {
    const auto isHint = [](const Problem& problem) {
        return problem.code != "not-found" && problem.code != "no-devices";
    };
    return profile.gpus.empty() && !profile.hasProblem("no-devices") &&
           (profile.hasFacts() || std::ranges::any_of(profile.problems, isHint));
}

} // namespace

bool architecturesServe(const std::vector<Version>& architectures, const Version& capability) {
    return std::ranges::any_of(architectures, [&](const Version& kernel) {
        return kernel.part(0) == capability.part(0) && kernel.part(1) <= capability.part(1);
    });
}

Accelerator::Kind Hardware::usualKind() const {
    if (wantsCuda()) {
        return Accelerator::Kind::Cuda;
    }
    const auto isWorthIt = [](const Radeon& each) { return each.chip.support != RadeonChip::Support::OnRequest; };
    return std::ranges::any_of(radeons, isWorthIt) ? Accelerator::Kind::Rocm : Accelerator::Kind::Cpu;
}

QStringList Hardware::gfxTargets() const {
    QStringList targets;
    for (const Radeon& radeon : radeons) {
        targets << radeon.chip.target;
    }
    targets.removeDuplicates();
    return targets;
}

QString Hardware::radeonNames() const {
    QStringList names;
    for (const Radeon& radeon : radeons) {
        names << displayName(radeon.gpu);
    }
    names.removeDuplicates();
    return names.join(" + ");
}

QString Hardware::cardNames() const {
    if (usualKind() == Accelerator::Kind::Rocm) {
        return radeonNames();
    }
    QStringList names;
    for (const Card& card : cards) {
        names << card.name;
    }
    names.removeDuplicates();
    return names.join(" + ");
}

Version Hardware::bestPossibleDriver(const Catalog& catalog) const {
    Version best = catalog.cudaReleases.back().drivers(os).native;
    for (const Card& card : cards) {
        best = std::min(best, catalog.lastDriverFor(card.capability).value_or(best));
    }
    return best;
}

bool canRunCuda(const Gpu& gpu, Os os, const Catalog& catalog) {
    Hardware alone{.os = os};
    if (gpu.isNvidia()) {
        addNvidiaCard(gpu, catalog, alone);
    }
    return alone.wantsCuda();
}

std::optional<size_t> chosenCudaCard(const MachineProfile& profile, const Catalog& catalog,
                                     const std::optional<GpuId>& onlyGpu) {
    const auto index = onlyGpu ? findGpu(profile, *onlyGpu) : std::nullopt;
    return index && canRunCuda(profile.gpus[*index], profile.targetOs(), catalog) ? index : std::nullopt;
}

Result<Request> withIdentifiedGpu(Request request, const MachineProfile& profile, const Catalog& catalog) {
    TorchRequest& asked = request.torch;
    if (!asked.gpu || !asked.gpu->isOnlyNumber()) {
        return request;
    }
    const QString seeList = Text::tr("\"torch-setup detect\" lists them, from 0.");
    const auto index = findGpu(profile, *asked.gpu);
    if (!index) {
        return wrongUsage("no-such-gpu", Text::tr("This computer has no GPU with that number."), seeList);
    }
    const bool needsCuda = !asked.rulesOutCuda();
    if (needsCuda && !chosenCudaCard(profile, catalog, asked.gpu) && hardwareOf(profile, catalog).wantsCuda()) {
        return wrongUsage(
            "gpu-not-usable",
            Text::tr("GPU %1 is %2, which a CUDA build cannot use. This computer has another that it can.")
                .arg(QString::number(*index), displayName(profile.gpus[*index])),
            seeList);
    }
    asked.gpu = idOfGpu(profile, *index);
    return request;
}

Hardware hardwareOf(const MachineProfile& profile, const Catalog& catalog, const std::optional<GpuId>& onlyGpu) {
    Hardware hardware{
        .os = profile.targetOs(), .driver = profile.driver, .driversCuda = profile.cudaMax, .glibc = profile.glibc};
    if (profile.system && profile.system->isArm) {
        hardware.notes.push_back(armNote(profile, catalog));
        return hardware;
    }
    hardware.isWindows10 = profile.system && profile.system->osName.startsWith("Windows 10");
    addRadeons(profile, catalog, onlyGpu, hardware);
    if (!hardware.driver && profile.cudaMax) {
        // A driver that implements a CUDA version is at least the first one that did.
        for (const CudaRelease& release : catalog.cudaReleases) {
            hardware.driver = release.cuda <= *profile.cudaMax ? release.drivers(hardware.os).native : hardware.driver;
        }
    }
    hardware.hasUnidentifiedCard = hintsAtUnlistedCard(profile);
    const auto chosen = chosenCudaCard(profile, catalog, onlyGpu);
    for (size_t index = 0; index < profile.gpus.size(); ++index) {
        const Gpu& gpu = profile.gpus[index];
        hardware.hasXpu = hardware.hasXpu || suitsXpu(gpu, catalog);
        if (gpu.isNvidia() && index == chosen.value_or(index)) {
            addNvidiaCard(gpu, catalog, hardware);
        }
    }
    return hardware;
}

} // namespace torchsetup
