#include "operations/workload/other_builds.h"

#include "project/preferences.h"

#include "packaging/wheel_name.h"
#include "project/companion_fit.h"
#include <ranges>

namespace torchsetup {

std::vector<BuildFilter> otherFilters(const Facts& facts, const Build& build, const Result<Resolution>& answer,
                                      const Catalog& catalog) {
    constexpr size_t mostPythons = 5;
    const BuildFilter pinned = facts.fitWithin(facts.filter, catalog).pinned();
    const Version chosen = build.python.firstTwoParts();
    const auto unmet = answer ? answer->unmetOfTorch : std::vector<UndeclaredLimit>();
    std::vector<Version> pythons =
        facts.filter.python || !unmet.empty() ? std::vector<Version>() : usablePythons(facts.machine, catalog, pinned);
    std::erase_if(pythons, [&](const Version& python) {
        // Old pins that lack wheels for this Python have none for a later one.
        const bool isTooNew = answer && !answer->movedPins.empty() && facts.asOf.isValid() && python > chosen;
        return python == chosen || isTooNew || !facts.project.python.allowsSeries(python);
    });
    std::ranges::sort(pythons, {}, [&](const Version& python) {
        return std::pair(python > chosen, std::abs(python.part(1) - chosen.part(1)));
    });
    std::vector<BuildFilter> filters;
    for (const Version& python : pythons | std::views::take(mostPythons)) {
        if (Preferences(facts.machine, catalog, pinned).pythonsWhere([&](const Version& each) {
                return each == python;
            })) {
            filters.emplace_back(facts.filter).pythons = {python};
        }
    }
    // An index may lack the very version of a companion that goes with the newest torch.
    QStringList tiedToRelease = torchPackages();
    const CompanionFit companions(facts.project, facts.companions, facts.machine, catalog, facts.filter.gpu);
    for (const WantedCompanion& wanted : companions.wanted()) {
        if (const auto pick = companions.pick(wanted, build); pick && !pick->release->torch.isAny()) {
            tiedToRelease << pick->release->package;
        }
    }
    if (unmet.empty() && (answer || !answer.error().detail.contains(
                                        QRegularExpression("\\b(" + tiedToRelease.join('|') + ")[ =<>!~]")))) {
        return filters;
    }
    std::vector<Version> tried{build.release};
    for (const CatalogBuild& other : catalog.builds) {
        const auto isMet = [&](const UndeclaredLimit& limit) {
            return limit.needs.range.allows(other.versionOf(limit.needs.name));
        };
        Preferences preferences(facts.machine, catalog, pinned);
        if (other.release < build.release && std::ranges::count(tried, other.release) == 0 &&
            std::ranges::all_of(unmet, isMet)) {
            tried.push_back(other.release);
            if (preferences.releases([&](const CatalogBuild& each) { return each.release == other.release; })) {
                filters.emplace_back(facts.filter).releases = {other.release};
            }
        }
    }
    return filters;
}

} // namespace torchsetup
