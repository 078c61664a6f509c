#include "catalog/radeons.h"

#include "catalog/fields.h"

namespace torchsetup {

const RadeonChip* Radeons::find(const QString& pciId, const QString& name) const {
    const auto found = std::ranges::find_if(chips, [&](const RadeonChip& chip) {
        return pciId.isEmpty() ? name.contains(chip.names) : chip.deviceIds.contains(pciId.section(':', 1));
    });
    return found == chips.end() ? nullptr : &*found;
}

QStringList Radeons::everyTarget() const {
    QStringList targets;
    for (const RadeonChip& chip : chips) {
        targets << chip.target;
    }
    return targets;
}

Radeons readRadeons(const Json& file) {
    using enum RadeonChip::Support;
    const std::map<QString, RadeonChip::Support> levels{
        {"full", Full}, {"partial", Partial}, {"on-request", OnRequest}};
    Radeons radeons{.windowsDriver = file.at("windows_driver").get<Version>(),
                    .devicePackage = file.at("device_package")};
    for (const Json& chip : file.at("chips")) {
        radeons.chips.push_back({chip.at("target"), textField(chip, "ids").split(' '),
                                 checkedPattern(chip.at("names"), QRegularExpression::CaseInsensitiveOption),
                                 chip.value("integrated", false), levels.at(chip.at("support"))});
    }
    return radeons;
}

} // namespace torchsetup
