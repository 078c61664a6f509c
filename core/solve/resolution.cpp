#include "solve/resolution.h"

#include "base/credentials.h"
#include "base/text.h"

namespace torchsetup {

const ResolvedPackage* Resolution::find(const QString& name) const {
    const auto found = std::ranges::find(packages, name, &ResolvedPackage::name);
    return found == packages.end() ? nullptr : &*found;
}

qsizetype Resolution::countCompiled() const {
    return std::ranges::count_if(packages, [](const ResolvedPackage& each) {
        return each.source() != nullptr && each.source()->needs.contains("compiler");
    });
}

std::vector<PackageChange> diff(const std::vector<ResolvedPackage>& packages, const SitePackages& installed) {
    std::vector<PackageChange> changes;
    for (const ResolvedPackage& package : packages) {
        const Distribution* old = installed.find(package.name);
        if (old == nullptr) {
            changes.push_back({package});
        } else if (package.isReinstall ||
                   PackageVersion::parse(old->version) != PackageVersion::parse(package.version)) {
            changes.push_back({package, old->version});
        }
    }
    return changes;
}

Error errorOf(const std::vector<FailedPackage>& failed) {
    QStringList names;
    QStringList reasons;
    for (const FailedPackage& package : failed) {
        names << withoutCredentials(package.requirement);
        reasons << withoutCredentials(package.requirement + ": " + package.reason);
    }
    return {"packages-failed",
            Text::tr("These packages are left out: %1. PyTorch and the others are in place.").arg(names.join(", ")),
            Text::tr("Check their names and versions, then add them with pip.") + '\n' + reasons.join('\n'),
            reasons.join('\n')};
}

} // namespace torchsetup
