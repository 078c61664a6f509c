#include "environment/inventory/gpu_libraries.h"

#include "environment/inventory/site_packages.h"
#include "packaging/wheel_name.h"

namespace torchsetup {
namespace {

std::vector<Requirement> anyVersionsOf(const QStringList& names) {
    std::vector<Requirement> requirements;
    for (const QString& name : names) {
        requirements.push_back({.name = name});
    }
    return requirements;
}

} // namespace

QStringList gpuLibrariesOfTorch(const std::vector<Distribution>& installed, const Version& python,
                                const PackageFacts& facts) {
    // AMD's device packages are extras of torch, and no record tells which were asked for.
    QStringList roots = torchPackages();
    for (const Distribution& each : installed) {
        if (each.name.contains(facts.onBuildsOwnIndex)) {
            roots << each.name;
        }
    }
    const QSet<QString> needed =
        SitePackages(installed).closureOf(anyVersionsOf(roots), SitePackages::appliesTo(python)).names;
    QStringList libraries;
    for (const Distribution& each : installed) {
        if (each.isFromPip && needed.contains(each.name) && each.name.contains(facts.gpuLibraries)) {
            libraries << each.name;
        }
    }
    return libraries;
}

QStringList orphansAmong(const QStringList& libraries, const std::vector<Distribution>& installed,
                         const std::vector<Distribution>& staged, const Version& python) {
    std::vector<Distribution> after = staged;
    QStringList roots;
    std::ranges::transform(staged, std::back_inserter(roots), &Distribution::name);
    for (const Distribution& each : installed) {
        if (std::ranges::count(staged, each.name, &Distribution::name) == 0) {
            after.push_back(each);
            roots << (libraries.contains(each.name) ? QStringList() : QStringList{each.name});
        }
    }
    // Any extra may have been asked for, as in tensorflow[and-cuda].
    const auto mayApply = [&](const Requirement& need, const QStringList&) {
        return need.marker.contains("extra") || need.appliesTo(hostOs, python);
    };
    const QSet<QString> needed = SitePackages(after).closureOf(anyVersionsOf(roots), mayApply).names;
    QStringList orphans = libraries;
    orphans.removeIf([&](const QString& name) { return needed.contains(name); });
    return orphans;
}

} // namespace torchsetup
