#include "catalog/learnt_builds.h"

namespace torchsetup {
namespace {

// Triton for Windows has the numbers of the Triton that torch asks for on Linux.
void addCompanionsOf(const CatalogBuild& build, const QString& triton, Companions& companions) {
    const auto range = Specifier::parse(triton);
    const auto torch = Specifier::parse("==" + build.release.text());
    for (Companion& companion : companions.all) {
        const auto isForIt = [&](const CompanionRelease& each) {
            return each.os == Os::Windows && each.torch.allows(build.release);
        };
        const auto newest = std::ranges::find(companion.releases, Os::Windows, &CompanionRelease::os);
        if (companion.followsTriton && range && !range->isAny() && torch && newest != companion.releases.end() &&
            std::ranges::none_of(companion.releases, isForIt)) {
            CompanionRelease release = *newest;
            release.version = *range;
            release.torch = *torch;
            release.python = {};
            companion.releases.push_back(release);
        }
    }
}

// Each with the first series that lacks it.
void addLostNames(const QStringList& names, const Version& series, std::vector<LostName>& all) {
    for (const QString& name : names) {
        if (const auto known = std::ranges::find(all, name, &LostName::name); known != all.end()) {
            known->from = std::min(known->from, series);
        } else {
            all.push_back({name, series});
        }
    }
}

} // namespace

bool isSameRow(const CatalogBuild& one, const CatalogBuild& other) {
    return one.os == other.os && one.accelerator == other.accelerator && one.isNightly() == other.isNightly() &&
           (one.isNightly() || one.release == other.release);
}

std::vector<CatalogBuild> learntBuildsOf(const Catalog& catalog) {
    std::vector<CatalogBuild> learnt;
    std::ranges::copy_if(catalog.builds, std::back_inserter(learnt),
                         [](const CatalogBuild& build) { return build.learnt.has_value(); });
    return learnt;
}

Catalog withLearntBuilds(Catalog catalog, const std::vector<CatalogBuild>& learnt, const QDate& today) {
    std::erase_if(catalog.builds, [](const CatalogBuild& build) { return build.learnt.has_value(); });
    catalog.projects.lostNames.clear();
    for (CatalogBuild build : learnt) {
        const auto cuda = build.accelerator.cuda();
        const auto drivers = cuda ? catalog.findCuda(*cuda) : std::nullopt;
        if (std::ranges::any_of(catalog.builds, std::bind_front(isSameRow, std::cref(build))) ||
            (cuda && (!drivers || build.architectures.empty()))) {
            continue;
        }
        const LearntFacts facts = build.learnt.value_or(LearntFacts());
        build.learnt = facts;
        build.isProvisional = build.isNightly() || facts.hasAssumedKernels || facts.hasFailed ||
                              (drivers && !drivers->hasKnownMajor) || build.date.addDays(daysUntilRecommended) > today;
        for (const CatalogBuild& sibling : catalog.builds) {
            if (sibling.os == build.os && sibling.release == build.release && !sibling.learnt) {
                build.pypiAccelerator = sibling.pypiAccelerator;
                build.numpyBound = sibling.numpyBound;
            }
        }
        if (cuda && facts.cudnn && !build.isNightly()) {
            catalog.toolkits.addCudnn(*cuda, build.release, *facts.cudnn);
        }
        addCompanionsOf(build, facts.triton, catalog.companions);
        addLostNames(facts.lostNames, build.release.firstTwoParts(), catalog.projects.lostNames);
        catalog.builds.push_back(build);
    }
    std::ranges::stable_sort(catalog.builds, std::greater(), &CatalogBuild::release);
    return catalog;
}

} // namespace torchsetup
