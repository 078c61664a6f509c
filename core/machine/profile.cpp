#include "machine/profile.h"

#include "base/text.h"

#include <algorithm>

namespace torchsetup {
namespace {

QString adviceFor(const QString& code) {
    if (code == "not-found") {
        return Text::tr("nvidia-smi was not found. It comes with NVIDIA's driver.");
    }
    if (code == "nvml-version-mismatch") {
        return Text::tr("The NVIDIA driver was updated, but the old one is still running. Restart the computer.");
    }
    if (code == "restart-pending") {
        return Text::tr("The computer is waiting for a restart, and the NVIDIA driver needs that first. Restart it; "
                        "shutting down is not enough.");
    }
    if (code == "device-disabled") {
        return Text::tr("The NVIDIA card is disabled. In Device Manager, right-click it under Display adapters and "
                        "choose Enable device.");
    }
    if (code == "device-failed") {
        return Text::tr("Windows has stopped the NVIDIA card because it reported a problem. Install its driver again; "
                        "if that does not help, have the card and its power cable checked.");
    }
    if (code == "gpu-switched-off") {
        return Text::tr("This laptop's NVIDIA card is switched off. Plug in the charger, and in the maker's own app "
                        "change the graphics mode from Eco or Integrated to Hybrid.");
    }
    if (code == "no-devices") {
        return Text::tr("The NVIDIA driver answers, but finds no card.");
    }
    if (code == "insufficient-permissions") {
        return Text::tr("The NVIDIA driver refused access. This usually means that no NVIDIA card is working.");
    }
    if (code == "gpu-lost") {
        return Text::tr("An NVIDIA card has stopped responding. Restart the computer.");
    }
    if (code == "invalid-query-field") {
        return Text::tr("This driver does not know a field of the query. Run nvidia-smi with no options.");
    }
    if (code == "probe-timeout") {
        return Text::tr("The NVIDIA driver did not answer in time. Restart the computer.");
    }
    if (code == "probe-crashed") {
        return Text::tr(
            "A part of the NVIDIA driver crashed when it was asked about the card. Install the driver again.");
    }
    return Text::tr("The NVIDIA driver is not running. Restart the computer, or install the driver again.");
}

} // namespace

bool MachineProfile::hasProblem(const QString& code) const {
    return std::ranges::find(problems, code, &Problem::code) != problems.end();
}

void MachineProfile::addDriverProblem(const QString& code) {
    if (!hasProblem(code)) {
        problems.push_back({code, adviceFor(code)});
    }
}

QString formatPciId(int vendorId, int deviceId) {
    return QString::asprintf("%04x:%04x", vendorId, deviceId);
}

QString pciIdOfCombined(quint32 deviceAndVendor) {
    return formatPciId(static_cast<int>(deviceAndVendor & 0xffffU), static_cast<int>(deviceAndVendor >> 16U));
}

std::optional<Version> cudaVersionOf(int number) {
    return number > 0 ? std::optional(Version(number / 1000, number % 1000 / 10)) : std::nullopt;
}

bool MachineProfile::isLoginNode() const {
    return system && !system->scheduler.isEmpty() && std::ranges::none_of(gpus, &Gpu::isNvidia);
}

Result<> checkProcessor(const QString& processor) {
    if (processor.isEmpty() || processor == "x86_64") {
        return {};
    }
    return cannotBeMet("wrong-processor",
                       Text::tr("That computer's processor is %1. Torch Setup works only on x86-64.").arg(processor),
                       Text::tr("Install PyTorch there by hand, as the computer's maker describes."));
}

} // namespace torchsetup
