#include "environment/inventory/gpu_libraries.h"

#include "packaging/wheel_name.h"

namespace torchsetup {
namespace {

using Applies = std::function<bool(const Requirement& need, const QStringList& extras)>;

// The installed packages that the roots need, directly or through others, and the roots themselves.
QSet<QString> closureOf(const QStringList& roots, const std::vector<Distribution>& installed, const Applies& applies) {
    QList<Requirement> wanted;
    for (const QString& name : roots) {
        wanted.push_back({.name = name});
    }
    QSet<QString> seen;
    QSet<QString> names;
    while (!wanted.isEmpty()) {
        const Requirement next = wanted.takeLast();
        const auto found = std::ranges::find(installed, next.name, &Distribution::name);
        if (found == installed.end() || seen.contains(next.name + next.extras) || !next.range.allows(found->version)) {
            continue;
        }
        seen << next.name + next.extras;
        names << next.name;
        std::ranges::copy_if(requirementsOfRecord(found->infoFolder), std::back_inserter(wanted),
                             [&](const Requirement& need) { return applies(need, next.extraNames()); });
    }
    return names;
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
    const QSet<QString> needed = closureOf(roots, installed, [&](const Requirement& need, const QStringList& extras) {
        return need.appliesTo(hostOs, python, extras);
    });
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
    const QSet<QString> needed = closureOf(roots, after, [&](const Requirement& need, const QStringList&) {
        return need.marker.contains("extra") || need.appliesTo(hostOs, python);
    });
    QStringList orphans = libraries;
    orphans.removeIf([&](const QString& name) { return needed.contains(name); });
    return orphans;
}

} // namespace torchsetup
