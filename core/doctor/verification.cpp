#include "doctor/verification.h"

namespace torchsetup {

const Distribution* Inventory::find(const QString& name) const {
    const auto found = std::ranges::find(distributions, name, &Distribution::name);
    return found == distributions.end() ? nullptr : &*found;
}

QString Inventory::versionOf(const QString& name) const {
    const Distribution* distribution = find(name);
    return distribution != nullptr ? distribution->version : QString();
}

bool Inventory::condaHas(const QString& name) const {
    return std::ranges::find(condaRecords, name, &CondaRecord::name) != condaRecords.end();
}

bool Verification::ok() const {
    return std::ranges::find(checks, Check::Status::Fail, &Check::status) == checks.end();
}

bool Verification::hasFailed(const QString& checkId) const {
    return std::ranges::any_of(
        checks, [&](const Check& check) { return check.id == checkId && check.status == Check::Status::Fail; });
}

bool Verification::hasCause(const QString& code) const {
    return std::ranges::find(causes, code, &Cause::code) != causes.end();
}

bool Verification::callsFor(const QString& remedy) const {
    return std::ranges::any_of(causes, [&](const Cause& cause) { return cause.remedies.contains(remedy); });
}

QString Verification::summary() const {
    if (ok()) {
        const QString version = inventory.versionOf("torch");
        return devices == QStringList{"CPU"}
                   ? Text::tr("PyTorch %1 computes correctly on the CPU.").arg(version)
                   : Text::tr("PyTorch %1 computes correctly on %2.").arg(version, devices.join(", "));
    }
    if (!causes.empty()) {
        return causes.front().message;
    }
    return Text::tr("PyTorch does not work here, and the cause is not recognised: %1")
        .arg(std::ranges::find(checks, Check::Status::Fail, &Check::status)->detail);
}

bool hasUncoveredAnotherFault(const Verification& before, const Verification& after) {
    return before.hasFailed("import") && before.inventory.hasProvenFault() && !after.ok() &&
           !after.inventory.hasProvenFault() &&
           after.inventory.versionOf("torch") == before.inventory.versionOf("torch");
}

} // namespace torchsetup
