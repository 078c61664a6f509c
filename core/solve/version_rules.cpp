#include "solve/version_rules.h"

#include "base/text.h"
#include "base/try.h"
#include "catalog/library_names.h"
#include "packaging/wheel_name.h"

namespace torchsetup {

// An answer that lacks `mustKeep` is rejected: the solver backtracked to an old release that does not depend on it.
Result<bool> VersionRules::tryInstead(Attempt& attempt, Attempt changed, const QString& mustKeep) const {
    const auto solved = solve_(changed);
    if (!solved && !isRefusal(solved.error())) {
        return failureOf(solved);
    }
    if (!solved || (!mustKeep.isEmpty() && changed.find(mustKeep) == nullptr)) {
        return false;
    }
    attempt = changed;
    return true;
}

Result<> VersionRules::preferWheels(Attempt& attempt) const {
    QStringList tried = context_.catalog.projects.sourceOnly.keys() + attempt.query.kinds.onlySources;
    const auto isWorthTrying = [&](const ResolvedPackage& each) {
        // The version of a date is given up only where it would need a compiler.
        return each.source() != nullptr && !each.version.isEmpty() && !tried.contains(each.name) &&
               (context_.needs.asOf.isNull() || !each.source()->needs.isEmpty());
    };
    while (true) {
        const auto built = std::ranges::find_if(attempt.packages, isWorthTrying);
        if (built == attempt.packages.end()) {
            return {};
        }
        const QString name = built->name;
        tried << name;
        Attempt changed = attempt;
        std::erase_if(changed.query.offered, [&](const Outline& each) { return each.name == name; });
        changed.query.kinds.onlyWheels << name;
        TRY(tryInstead(attempt, changed, name));
    }
}

// Empty for a package that will not be there, or whose version only a build can tell.
QString VersionRules::versionAfter(const QString& name, const Attempt& attempt) const {
    if (torchPackages().contains(name)) {
        return context_.needs.build.versionOf(name);
    }
    if (const ResolvedPackage* coming = attempt.find(name)) {
        return coming->version;
    }
    const Distribution* installed = context_.site.find(name);
    return installed != nullptr ? installed->version : QString();
}

std::vector<UndeclaredLimit> VersionRules::allLimits(const Attempt& attempt) const {
    std::vector<UndeclaredLimit> limits = context_.catalog.projects.limits;
    QStringList names;
    std::ranges::transform(attempt.packages, std::back_inserter(names), &ResolvedPackage::name);
    std::ranges::transform(context_.site.all(), std::back_inserter(names), &Distribution::name);
    names << torchPackages();
    names.removeDuplicates();
    for (const QString& name : std::as_const(names)) {
        // The catalog pairs torch with its own partners.
        std::ranges::copy_if(limitsOfImports(name), std::back_inserter(limits), [&](const UndeclaredLimit& each) {
            return !torchPackages().contains(name) || !torchPackages().contains(each.needs.name);
        });
    }
    if (context_.needs.build.os == Os::Windows) {
        const CrashingNumpy& crashing = context_.catalog.packages.crashingNumpy;
        limits.push_back({checkedRequirement("numpy>=" + crashing.from.text() + ",<" + crashing.before.text()),
                          checkedRequirement(crashing.requirementToAvoid())});
    }
    std::ranges::copy(context_.needs.limits, std::back_inserter(limits));
    return limits;
}

bool VersionRules::breaks(const UndeclaredLimit& limit, const Attempt& attempt) const {
    const QString version = versionAfter(limit.when.name, attempt);
    const QString other = versionAfter(limit.needs.name, attempt);
    if (version.isEmpty() || !limit.when.range.allows(version) || !limit.needs.appliesTo(context_.needs.build.os)) {
        return false;
    }
    if (other.isEmpty() ? !limit.adds : limit.needs.range.allows(other)) {
        return false;
    }
    // What is installed and stays as it is, is the user's business, unless it is asked for.
    return attempt.find(limit.when.name) != nullptr || attempt.find(limit.needs.name) != nullptr ||
           std::ranges::count(attempt.query.requirements, limit.when.name, &Requirement::name) > 0;
}

qsizetype VersionRules::countBrokenLimits(const Attempt& attempt) const {
    return std::ranges::count_if(allLimits(attempt),
                                 [&](const UndeclaredLimit& each) { return breaks(each, attempt); });
}

// By another version of what is needed, or else of the package that needs it. torch is chosen already.
Result<> VersionRules::meetLimit(const UndeclaredLimit& limit, Attempt& attempt) const {
    if (!torchPackages().contains(limit.needs.name)) {
        Attempt changed = attempt;
        (limit.adds ? changed.query.requirements : changed.query.constraints).push_back(limit.needs);
        TRY(tryInstead(attempt, changed));
    }
    std::optional<Specifier> other = torchPackages().contains(limit.needs.name) ? limit.escape() : std::nullopt;
    if (!limit.mendedIn.text().isEmpty() && !torchPackages().contains(limit.when.name)) {
        other = Specifier::atLeast(limit.mendedIn);
    }
    if (other && breaks(limit, attempt)) {
        Attempt changed = attempt;
        changed.query.constraints.push_back({.name = limit.when.name, .range = *other});
        TRY(tryInstead(attempt, changed));
    }
    return {};
}

Result<std::vector<UndeclaredLimit>> VersionRules::applyLimits(Attempt& attempt) const {
    const auto keyOf = [](const UndeclaredLimit& limit) { return limit.when.text() + ' ' + limit.needs.text(); };
    QSet<QString> tried;
    while (true) {
        std::vector<UndeclaredLimit> broken = allLimits(attempt);
        std::erase_if(broken, [&](const UndeclaredLimit& each) { return !breaks(each, attempt); });
        const auto next = std::ranges::find_if(broken, [&](const auto& each) { return !tried.contains(keyOf(each)); });
        if (next == broken.end()) {
            std::erase_if(broken, [](const auto& each) { return !torchPackages().contains(each.needs.name); });
            return broken;
        }
        tried << keyOf(*next);
        TRY(meetLimit(*next, attempt));
    }
}

Result<> VersionRules::applyWishes(const std::vector<Requirement>& wishes, Attempt& attempt) const {
    std::vector<Requirement> open;
    std::ranges::copy_if(wishes, std::back_inserter(open),
                         [&](const Requirement& wish) { return attempt.find(wish.name) != nullptr; });
    const Attempt free = attempt;
    const auto solveWith = [&](const std::vector<Requirement>& some) -> Result<> {
        Attempt wished = attempt;
        wished.query.constraints = free.query.constraints;
        std::ranges::copy(some, std::back_inserter(wished.query.constraints));
        const auto isMet = [&](const Requirement& wish) {
            const ResolvedPackage* package = wished.find(wish.name);
            return package == nullptr || package->version.isEmpty() || wish.range.allows(package->version);
        };
        if (!std::ranges::all_of(some, isMet)) {
            TRY(solve_(wished));
        }
        if (wished.countCompiled() > free.countCompiled()) {
            return refusal({});
        }
        attempt = wished;
        return {};
    };
    TRY(findRefused(open, solveWith));
    return {};
}

QMap<QString, QString> VersionRules::brokenBy(const Attempt& attempt) const {
    const Build& build = context_.needs.build;
    QMap<QString, QString> broken;
    for (const Distribution& each : context_.site.all()) {
        if (attempt.find(each.name) != nullptr || !build.versionOf(each.name).isEmpty() ||
            each.name.contains(context_.catalog.packages.gpuLibraries)) {
            continue;
        }
        for (const Requirement& need : each.needs()) {
            const Distribution* before = context_.site.find(need.name);
            const QString after = versionAfter(need.name, attempt);
            if (before != nullptr && !after.isEmpty() && need.appliesTo(build.os, build.python) &&
                need.range.allows(before->version) && !need.range.allows(after)) {
                broken.insert(
                    each.name,
                    Text::tr("%1 needs %2, and would get %3.").arg(each.name + ' ' + each.version, need.text(), after));
            }
        }
    }
    return broken;
}

Result<> VersionRules::keepInstalledWorking(Attempt& attempt) const {
    QStringList tried;
    while (true) {
        QStringList broken = brokenBy(attempt).keys();
        broken.removeIf([&](const QString& name) { return tried.contains(name); });
        if (broken.isEmpty()) {
            return {};
        }
        tried << broken.first();
        Attempt wider = attempt;
        wider.query.requirements.push_back({.name = broken.first()});
        TRY(tryInstead(attempt, wider));
    }
}

Result<> VersionRules::keepVersionsOf(const Resolution& earlier, Attempt& attempt) const {
    std::vector<Requirement> pins;
    for (const ResolvedPackage& package : earlier.packages) {
        if (const auto range = Specifier::parse("==" + package.version)) {
            pins.push_back({.name = package.name, .range = *range});
        }
    }
    const Attempt free = attempt;
    const auto solveWith = [&](const std::vector<Requirement>& some) {
        Attempt pinned = free;
        std::ranges::copy(some, std::back_inserter(pinned.query.constraints));
        return solve_(pinned).map([&] { attempt = pinned; });
    };
    TRY(findRefused(pins, solveWith));
    return {};
}

} // namespace torchsetup
