#include "doctor/checks/radeon_checks.h"

namespace torchsetup {

RadeonChoice chooseRadeons(const ProbeAnswer& listed, const Hardware& hardware) {
    const QStringList found = textsField(listed.facts, "targets");
    const QStringList wanted = hardware.gfxTargets();
    const bool isAnyWanted = std::ranges::any_of(found, [&](const QString& target) { return wanted.contains(target); });
    RadeonChoice choice;
    QStringList numbers;
    for (qsizetype index = 0; index < found.size(); ++index) {
        if (!isAnyWanted || wanted.contains(found[index])) {
            numbers << QString::number(index);
            choice.targets << found[index];
        }
    }
    choice.devices = numbers.join(',');
    choice.leavesSomeOut = numbers.size() < found.size();
    return choice;
}

bool checkDevicePackages(VerificationBuilder& builder, const RadeonChoice& choice) {
    const Inventory& inventory = builder.inventory();
    const Distribution* torch = inventory.find("torch");
    const QStringList metadata =
        torch != nullptr ? metadataOfRecord(torch->infoFolder).remove('\r').split('\n') : QStringList();
    for (const QString& target : choice.targets) {
        // Older builds hold the code of every target themselves, and have no such extra.
        const QString package = builder.catalog().radeons.devicePackageOf(target);
        if (metadata.contains(QString("Provides-Extra: ") + deviceExtraPrefix + target) &&
            inventory.find(package) == nullptr) {
            builder.fail("device-package",
                         Text::tr("%1, which holds the code for this card, is not installed.").arg(package),
                         "amd-device-package-missing");
            return false;
        }
    }
    return true;
}

void reportUnusedRadeon(VerificationBuilder& builder, const QString& id, const Hardware& hardware) {
    const QString detail = Text::tr("This build cannot use %1, which AMD's own build can.").arg(hardware.radeonNames());
    // With any other card it may well be the better choice.
    const auto isWellServed = [&](const Radeon& each) {
        return !each.chip.isIntegrated && each.chip.support == RadeonChip::Support::Full &&
               (each.gpu.driver || hardware.os == Os::Linux);
    };
    if (std::ranges::any_of(hardware.radeons, isWellServed)) {
        builder.fail(id, detail, "cpu-only-build");
    } else {
        builder.warn(id, detail);
    }
}

} // namespace torchsetup
