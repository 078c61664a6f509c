#include "solve/versions_in_time.h"

#include "base/try.h"
#include "catalog/library_names.h"

#include <ranges>
#include <set>

namespace torchsetup {
namespace {

QDate dateOfPin(const Requirement& pin, const std::vector<WheelLink>& files) {
    QDate date;
    for (const WheelLink& file : files) {
        if (pin.range.allows(file.wheel.version) && file.uploaded.isValid()) {
            date = date.isValid() ? std::min(date, file.uploaded) : file.uploaded;
        }
    }
    return date;
}

} // namespace

// Those that have a wheel for this Python, and that can be imported beside this torch.
std::vector<Version> VersionsInTime::seriesBetween(const Requirement& pin, const Version& limit) const {
    const Build& build = context_.needs.build;
    std::vector<UndeclaredLimit> unmet = context_.catalog.projects.limitsOf(pin.name);
    std::erase_if(unmet, [&](const UndeclaredLimit& each) {
        const QString partner = build.versionOf(each.needs.name);
        return partner.isEmpty() || each.needs.range.allows(partner);
    });
    Specifier forTorch;
    for (const UndeclaredLimit& each : context_.catalog.projects.limitsOf("torch")) {
        if (each.needs.name == pin.name && each.when.range.allows(build.release)) {
            forTorch.narrow(each.needs.range);
        }
    }
    std::set<Version> series;
    for (const WheelLink& file : filesOf_(pin)) {
        const auto release = leadingRelease(file.wheel.version);
        const auto isOfIt = [&](const UndeclaredLimit& each) { return each.when.range.allows(file.wheel.version); };
        if (release && release->text() == file.wheel.version && release >= pin.range.lowerBound() &&
            release->firstTwoParts() < limit && !file.isYanked && file.fits(build.os, build.python, build.glibc) &&
            forTorch.allows(*release) && std::ranges::none_of(unmet, isOfIt)) {
            series.insert(release->firstTwoParts());
        }
    }
    return {series.begin(), series.end()};
}

Result<> VersionsInTime::stayNear(const std::vector<Requirement>& movedPins, Attempt& attempt) const {
    constexpr int mostTries = 4;
    for (const Requirement& pin : movedPins) {
        const ResolvedPackage* package = attempt.find(pin.name);
        const auto chosen = package != nullptr ? leadingRelease(package->version) : std::nullopt;
        if (!chosen || !pin.range.lowerBound()) {
            continue;
        }
        for (const Version& series : seriesBetween(pin, chosen->firstTwoParts()) | std::views::take(mostTries)) {
            Attempt changed = attempt;
            changed.query.constraints.push_back({.name = pin.name, .range = Specifier::seriesOf(series)});
            const auto isSolved = rules_.tryInstead(changed, changed, pin.name);
            TRY(isSolved);
            if (!*isSolved) {
                continue;
            }
            TRY(rules_.applyLimits(changed));
            if (rules_.countBrokenLimits(changed) <= rules_.countBrokenLimits(attempt) &&
                changed.countCompiled() <= attempt.countCompiled()) {
                attempt = changed;
                break;
            }
        }
    }
    return {};
}

// True for a direct requirement of the project or of torch, which an old pin's date must not cap.
bool VersionsInTime::isLeftToOthers(const QString& name) const {
    const Needs& needs = context_.needs;
    const auto isIn = [&](const std::vector<Requirement>& list) {
        return std::ranges::count(list, name, &Requirement::name) > 0;
    };
    return isIn(needs.requirements) || isIn(needs.essentials) ||
           std::ranges::any_of(needs.torchOutlines, isIn, &Outline::needs);
}

Result<> VersionsInTime::dateDependenciesOfPins(const QString& index, Attempt& attempt) const {
    constexpr int monthsOfUse = 3;
    Attempt old{{.fixed = attempt.query.fixed, .indexes = {index}, .kinds = {.onlyWheels = {":all:"}}}};
    for (const Requirement& pin : context_.needs.requirements) {
        if (pin.range.pinned().isEmpty() || attempt.find(pin.name) == nullptr) {
            continue;
        }
        if (const QDate date = dateOfPin(pin, filesOf_(pin));
            date.isValid() && date.addYears(1) < QDate::currentDate()) {
            old.query.requirements.push_back(pin);
            old.query.asOf = std::max(old.query.asOf, date.addMonths(monthsOfUse));
        }
    }
    for (Outline& ofTorch : old.query.fixed) {
        ofTorch.needs.clear();
    }
    if (old.query.requirements.empty()) {
        return {};
    }
    if (const auto solved = askSolver(old, context_); !solved) {
        return isRefusal(solved.error()) ? Result<>() : solved;
    }
    std::vector<Requirement> wishes;
    for (const SolvedPackage& package : old.answer) {
        if (const auto range = Specifier::parse("<=" + package.version); range && !isLeftToOthers(package.name)) {
            wishes.push_back({.name = package.name, .range = *range});
        }
    }
    return rules_.applyWishes(wishes, attempt);
}

Result<> VersionsInTime::dateByTables(Attempt& attempt) const {
    std::vector<Requirement> wishes;
    for (const ResolvedPackage& package : attempt.packages) {
        const auto dates = datesOfSeries(package.name);
        const auto later = std::ranges::find_if(
            dates, [&](const auto& each) { return each.second > context_.needs.dateOfPackages(); });
        if (later != dates.end() && later != dates.begin()) {
            wishes.push_back({.name = package.name, .range = Specifier::below(later->first)});
        }
    }
    return rules_.applyWishes(wishes, attempt);
}

} // namespace torchsetup
