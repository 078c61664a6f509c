#include "catalog/catalog_build.h"

#include "packaging/wheel_name.h"

#include <algorithm>

namespace torchsetup {

QStringList CatalogBuild::packageNames() const {
    QStringList names;
    for (const PinnedPackage& package : packages) {
        names << package.name;
    }
    return names;
}

QString CatalogBuild::versionOf(const QString& package) const {
    const auto found = std::ranges::find(packages, package, &PinnedPackage::name);
    return found == packages.end() ? QString() : found->version.text();
}

bool CatalogBuild::isNightly() const {
    return !packages.empty() && packages.front().version.text().contains(".dev");
}

QString CatalogBuild::releaseName() const {
    return isNightly() ? publicVersion(versionOf("torch")) : release.text();
}

void CatalogBuild::pin(const QString& package, const QString& version) {
    const auto found = std::ranges::find(packages, package, &PinnedPackage::name);
    const auto parsed = version.isEmpty() ? std::nullopt : PackageVersion::parse(version);
    if (found != packages.end() && parsed) {
        found->version = *parsed;
    } else if (found != packages.end()) {
        packages.erase(found);
    } else if (parsed) {
        packages.push_back({package, *parsed});
        std::ranges::stable_sort(packages, {}, [](const PinnedPackage& each) {
            return static_cast<size_t>(torchPackages().indexOf(each.name));
        });
    }
}

} // namespace torchsetup
