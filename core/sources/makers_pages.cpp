#include "sources/makers_pages.h"

namespace torchsetup {

MakersPage MakersPages::read(const CompanionRelease& release, const Build& build) {
    if (release.maker != torchMaker) {
        const QString address = sources_.makers.value(release.maker);
        return address.isEmpty()
                   ? std::nullopt
                   : pages_.page(QUrl(address + '/' + filledIn(release.page, build)), {release.maker}, context_.task);
    }
    if (!torchSources_) {
        std::vector<Source> indexes = sources_.torch;
        std::erase_if(indexes, [](const Source& source) { return !source.isUrl() || source.isDefaultIndex; });
        torchSources_.emplace(indexes);
    }
    const auto any = [](const WheelLink&) { return true; };
    for (const auto& links : torchSources_->ask(build.folder(), release.package, any, context_.task)) {
        if (links && !links->empty()) {
            return links;
        }
    }
    return std::nullopt;
}

MakersPage MakersPages::readOnIndexes(const QString& package) {
    Listings indexes(sources_.pypi);
    const auto offers =
        indexes.offers({Accelerator::cpu()}, package, [](const WheelLink&) { return true; }, context_.task);
    if (!offers) {
        return std::nullopt;
    }
    return linksOf(*offers);
}

bool MakersPages::readFor(const Project& project, CompanionFacts& companions, const Build& build) {
    bool hasRead = false;
    for (bool isNew = true; std::exchange(isNew, false);) {
        const CompanionFit fit(project, companions, machine_, context_.catalog, onlyGpu_);
        for (const WantedCompanion& wanted : fit.wanted()) {
            const auto pick = fit.pick(wanted, build, true);
            if (pick && pick->release->mayBeAbsent && !companions.pages.contains(indexPageKeyOf(*pick->release))) {
                companions.pages.insert(indexPageKeyOf(*pick->release), readOnIndexes(pick->release->package));
                hasRead = isNew = true;
            }
            if (pick && !pick->pageKey.isEmpty() && !companions.pages.contains(pick->pageKey)) {
                companions.pages.insert(pick->pageKey, read(*pick->release, build));
                hasRead = isNew = true;
            }
        }
    }
    return hasRead;
}

} // namespace torchsetup
