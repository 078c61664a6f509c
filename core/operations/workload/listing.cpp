#include "operations/workload/listing.h"

#include "base/credentials.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

using From = PlannedPackage::From;

PlannedPackage listedChange(const PackageChange& change, const Workload& workload) {
    const ResolvedPackage& package = change.package;
    PlannedPackage listed{.name = package.name.isEmpty() ? package.origin.shown() : package.name,
                          .version = package.version,
                          .from = workload.wheelOrigins.value(package.name, From::Index),
                          .origin = package.origin.shown(),
                          .isUsersOwn = package.origin.isUsersOwn(),
                          .replaces = change.oldVersion};
    if (const SourcePackage* source = package.source()) {
        listed.from = From::Source;
        listed.needs = source->needs;
    }
    return listed;
}

PlannedPackage listedRequirement(const Requirement& requirement, const Workload& workload, const ProjectFacts& facts) {
    const PackageOrigin origin{requirement.url.isEmpty() ? OriginKind::Unknown : OriginKind::Address, requirement.url};
    PlannedPackage listed{.name = requirement.name.isEmpty() ? origin.shown() : requirement.name,
                          .version = requirement.range.pinned(),
                          .from = workload.wheelOrigins.value(requirement.name, From::Index),
                          .origin = origin.shown(),
                          .isUsersOwn = origin.isUsersOwn()};
    const bool hasWheel = workload.companions.atHand.contains(requirement.name);
    if ((facts.sourceOnly.contains(requirement.name) && !hasWheel) || isBuiltFromAddress(requirement.url)) {
        listed.from = From::Source;
        listed.needs = facts.sourceOnly.value(requirement.name);
    }
    if (requirement.url.startsWith("git")) {
        listed.needs << "git";
    }
    return listed;
}

bool seemsMet(const Requirement& requirement, const Needs& needs, const SitePackages& site) {
    if (needs.reinstalls.contains(requirement.name)) {
        return false;
    }
    if (!requirement.url.isEmpty()) {
        return site.findFrom(requirement.url) != nullptr;
    }
    return site.closureOf({requirement}, SitePackages::appliesTo(needs.build.python)).unmet.empty();
}

} // namespace

bool mustBeInstalled(const FolderPackage& package, const Workload& workload, const SitePackages& site) {
    const bool isCompiledForOldTorch = !package.needs.isEmpty() && !workload.packages.torchWheels.empty();
    return findInstalled(package, site.all()) == nullptr || isCompiledForOldTorch;
}

std::vector<PlannedPackage> listPackages(const Workload& workload, const SitePackages& site,
                                         const ProjectFacts& facts) {
    const PackageWork& work = workload.packages;
    std::vector<PlannedPackage> listed;
    if (work.resolution) {
        for (const PackageChange& change : diff(work.resolution->packages, site)) {
            listed.push_back(listedChange(change, workload));
        }
    } else {
        std::vector<Requirement> all = work.needs.requirements;
        all.insert(all.end(), work.needs.essentials.begin(), work.needs.essentials.end());
        for (const Requirement& each : all) {
            if (!seemsMet(each, work.needs, site) &&
                std::ranges::count(listed, each.name, &PlannedPackage::name) == 0) {
                listed.push_back(listedRequirement(each, workload, facts));
            }
        }
    }
    for (const FolderPackage& folder : workload.folders) {
        if (mustBeInstalled(folder, workload, site)) {
            const QString name =
                folder.name.isEmpty() ? normalisedProject(QFileInfo(folder.folder).fileName()) : folder.name;
            listed.push_back({name, folder.version, From::Project, folder.needs, nativePath(folder.folder)});
        }
    }
    for (const CythonModule& module : workload.cythonModules) {
        listed.push_back({module.label, {}, From::Project, {"compiler"}, nativePath(module.source)});
    }
    return listed;
}

QStringList lackingRequirements(const Workload& workload, const SitePackages& site) {
    const PackageWork& work = workload.packages;
    QStringList lacking;
    for (const Requirement& each : work.needs.requirements) {
        const bool isLacking =
            work.resolution ? work.resolution->find(each.name) != nullptr : !seemsMet(each, work.needs, site);
        if (isLacking && std::ranges::count(workload.buildTools, each) == 0) {
            lacking << each.text();
        }
    }
    // Every requirement may be installed, and yet lack an extra or a dependency.
    if (lacking.isEmpty() && work.resolution &&
        (!work.needs.requirements.empty() ||
         std::ranges::any_of(work.resolution->packages, &ResolvedPackage::source))) {
        for (const ResolvedPackage& package : work.resolution->packages) {
            lacking << package.name + "==" + package.version;
        }
    }
    return lacking;
}

} // namespace torchsetup
