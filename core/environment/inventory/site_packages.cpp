#include "environment/inventory/site_packages.h"

#include "environment/change/journal_file.h"

namespace torchsetup {

SitePackages SitePackages::of(const QString& prefix) {
    SitePackages site;
    for (const QString& folder : sitePackagesIn(stagingFolderIn(prefix)) + sitePackagesIn(prefix)) {
        for (const Distribution& each : installedDistributions(folder)) {
            if (site.find(each.name) == nullptr) {
                site.packages_.push_back(each);
            }
        }
    }
    return site;
}

const Distribution* SitePackages::find(const QString& name) const {
    const auto found = std::ranges::find(packages_, name, &Distribution::name);
    return found == packages_.end() ? nullptr : &*found;
}

const Distribution* SitePackages::findFrom(const QString& address) const {
    const auto found =
        std::ranges::find_if(packages_, [&](const Distribution& each) { return each.cameFrom(address); });
    return found == packages_.end() ? nullptr : &*found;
}

SitePackages::Applies SitePackages::appliesTo(const Version& python) {
    return
        [python](const Requirement& need, const QStringList& extras) { return need.appliesTo(hostOs, python, extras); };
}

SitePackages::Closure SitePackages::closureOf(std::vector<Requirement> roots, const Applies& applies) const {
    Closure closure;
    QSet<QString> followed;
    while (!roots.empty()) {
        const Requirement next = roots.back();
        roots.pop_back();
        const Distribution* found = find(next.name);
        if (found == nullptr || !(next.range.isAny() || next.range.allows(found->version))) {
            closure.unmet.push_back(next);
        } else if (!followed.contains(next.name + next.extras)) {
            followed << next.name + next.extras;
            closure.names << next.name;
            std::ranges::copy_if(found->needs(), std::back_inserter(roots),
                                 [&](const Requirement& need) { return applies(need, next.extraNames()); });
        }
    }
    return closure;
}

} // namespace torchsetup
