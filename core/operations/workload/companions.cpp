#include "operations/workload/companions.h"

#include "base/credentials.h"
#include "sources/makers_pages.h"

namespace torchsetup {
namespace {

class CompanionFitter {
public:
    CompanionFitter(Workload& workload, const Facts& facts, const Build& build, const Catalog& catalog)
        : workload_(workload), project_(workload.project), state_(workload.companions), facts_(facts), build_(build),
          catalog_(catalog), fit_(project_, state_, facts.machine, catalog, facts.filter.gpu) {}

    void run() {
        std::ranges::copy(fit_.assumptions(), std::back_inserter(project_.constraints));
        for (const WantedCompanion& wanted : fit_.wanted()) {
            fitOne(wanted);
        }
        for (const QString& package : state_.installed.keys()) {
            if (const Companion* companion = catalog_.companions.find(package)) {
                keepRivalsOut(*companion, package);
            }
        }
    }

private:
    // Empty when it is not there.
    QString installedName(const Companion& companion) const {
        const QStringList names = state_.installed.keys();
        const auto found = std::ranges::find_if(names, [&](const QString& name) { return companion.isNamed(name); });
        return found == names.end() ? QString() : *found;
    }

    void forget(const std::function<bool(const QString&)>& isMeant) {
        for (auto* list : {&project_.requirements, &project_.constraints}) {
            std::erase_if(*list, [&](const Requirement& each) { return isMeant(each.name); });
        }
    }

    void keepRivalsOut(const Companion& companion, const QString& package) {
        for (const QString& rival : companion.replaces) {
            if (rival != package) {
                forget([&](const QString& name) { return name == rival; });
                project_.rules.provided.insert(rival, {});
            }
        }
    }

    bool canStay(const WantedCompanion& wanted, const QString& installed, const std::optional<Pick>& pick) const {

        const QString version = state_.installed.value(installed);
        if (installed.isEmpty() || state_.broken.contains(installed)) {
            return false;
        }
        if (state_.moving.contains(installed)) {
            return pick && pick->pageKey.isEmpty() && !pick->release->isBuilt && pick->release->package == installed &&
                   pick->range.allows(version);
        }
        return wanted.limit.allows(version) && (wanted.range.allows(version) || (pick && pick->range.allows(version)));
    }

    void fitOne(const WantedCompanion& wanted) {
        const Companion& companion = *wanted.companion;
        const QString installed = installedName(companion);
        const auto pick = fit_.pick(wanted, build_, true);
        // The project's own links may have what the catalog does not know of.
        if (!pick && installed.isEmpty() && !(project_.rules.pages + project_.rules.extraIndexes).isEmpty()) {
            return;
        }
        const auto listed = std::ranges::find(project_.requirements, wanted.package, &Requirement::name);
        const QString extras = listed != project_.requirements.end() ? listed->extras : QString();
        forget([&](const QString& name) { return companion.isNamed(name); });
        if (canStay(wanted, installed, pick)) {
            project_.requirements.push_back({.name = installed, .extras = extras});
            state_.fitted << installed;
        } else if (pick && !lacksRepository(*pick->release)) {
            take(wanted, *pick, extras);
            if (!installed.isEmpty()) {
                workload_.packages.needs.reinstalls << pick->release->package;
            }
        } else {
            giveUp(wanted, installed);
        }
    }

    bool lacksRepository(const CompanionRelease& release) const {
        return !release.repository.isEmpty() && !facts_.sources.makers.contains(release.maker);
    }

    void take(const WantedCompanion& wanted, const Pick& pick, const QString& extras) {
        const CompanionRelease& release = *pick.release;
        Requirement requirement{release.package, extras.isEmpty() ? release.extras : extras, pick.range};
        if (pick.wheel) {
            requirement.range = Specifier::parse("==" + publicVersion(pick.wheel->wheel.version)).value_or(pick.range);
            project_.constraints.push_back({.name = release.package, .url = pick.wheel->address()});
        } else if (!release.repository.isEmpty()) {
            requirement.range = {};
            requirement.url = "git+" + facts_.sources.makers.value(release.maker) + '/' + release.repository;
        }
        if (release.isBuilt) {
            workload_.builtCompanions << release.package;
            std::ranges::transform(release.buildNeeds, std::back_inserter(workload_.buildTools), checkedRequirement);
        } else if (!pick.pageKey.isEmpty()) {
            workload_.wheelOrigins.insert(release.package, release.builder.isEmpty() ? PlannedPackage::From::Maker
                                                                                     : PlannedPackage::From::Stranger);
            state_.atHand << release.package;
            project_.rules.kinds.onlyWheels << release.package;
        }
        if (!pick.isAsAsked) {
            project_.rules.hashes.remove(release.package);
        }
        project_.requirements.push_back(requirement);
        workload_.packages.needs.fromMakers << release.package;
        for (const Requirement& need : release.needs) {
            if (!project_.rangeOf(need.name).overlaps(need.range)) {
                forget([&](const QString& name) { return name == need.name; });
            }
            project_.requirements.push_back(need);
        }
        for (const QString& spec : release.programs) {
            workload_.programSpecs.insert(nameOfRequirement(spec), spec);
        }
        keepRivalsOut(*wanted.companion, release.package);
        state_.fitted << release.package;
        noteChoice(wanted, pick, requirement);
    }

    void noteChoice(const WantedCompanion& wanted, const Pick& pick, const Requirement& requirement) {
        using enum Note::Level;
        const CompanionRelease& release = *pick.release;
        const QString& name = release.package;
        std::vector<Note>& notes = workload_.notes;
        if (!pick.isAsAsked || name != wanted.package) {
            notes.push_back({"companion-replaced", pick.isAsAsked ? Info : Warning,
                             Text::tr("%1 replaces %2, to match this PyTorch and this system.")
                                 .arg(requirement.text(), wanted.package + wanted.range.text())});
        }
        if (release.isCpuOnly && build_.computesOn == Accelerator::Kind::Cuda) {
            notes.push_back(
                {"companion-on-cpu", Warning,
                 Text::tr("Only the CPU build of %1 is available here, so it will not use your GPU.").arg(name)});
        }
        if (pick.wheel && !release.builder.isEmpty()) {
            notes.push_back({"strangers-wheel", Warning,
                             Text::tr("%1 comes from %2, who is not its maker: %3")
                                 .arg(name, release.builder, withoutCredentials(pick.wheel->url.toString()))});
        } else if (!pick.wheel && !release.page.isEmpty()) {
            notes.push_back({"makers-page-unread", Info,
                             Text::tr("The wheel of %1 comes from its maker's page, which was not read.").arg(name)});
        }
        if (release.isBuilt) {
            notes.push_back({"companion-built", Warning,
                             whyNoWheel(wanted) + Text::gap() +
                                 Text::tr("The package will be built on this computer, which can take an hour."),
                             waysToAWheel(wanted)});
        } else if (const auto offers = release.maker.isEmpty() ? offersOfBuilders(wanted) : std::vector<Suggestion>();
                   !offers.empty()) {
            notes.push_back(
                {"newer-by-stranger", Info, Text::tr("Its makers offer only an older %1.").arg(name), offers});
        }
    }

    QString whyNoWheel(const WantedCompanion& wanted) const {
        const auto failsWith = [&](const CatalogBuild& build) {
            return build.os == build_.os && fit_.failsOnCards(*wanted.companion, build);
        };
        if (build_.accelerator.isCuda() && std::ranges::any_of(catalog_.builds, failsWith)) {
            return Text::tr("No wheel of %1 is known to work with this graphics card.").arg(wanted.package);
        }
        const auto isOutOfReach = [&](const CompanionRelease& release) {
            const auto page = state_.pages.constFind(pageKeyOf(release, build_));
            return lacksRepository(release) || (release.maker != torchMaker && page != state_.pages.cend() && !*page);
        };
        if (std::ranges::any_of(wanted.companion->releases, isOutOfReach)) {
            return Text::tr("The download site of %1 could not be reached.").arg(wanted.package);
        }
        return Text::tr("%1 has no wheel for %2 on this computer.").arg(wanted.package, build_.titleWithPython());
    }

    // The build that would be chosen for this companion alone.
    Result<Build> bestBuildFor(const WantedCompanion& wanted, const CompanionFit& fit,
                               const BuildFilter& filter) const {
        Preferences preferences(facts_.machine, catalog_, filter);
        fit.narrowFor(wanted, preferences);
        return resolve(facts_.machine, catalog_, preferences.best()).build;
    }

    std::vector<Suggestion> offersOfBuilders(const WantedCompanion& wanted) const {

        std::vector<Suggestion> offers;
        for (const CompanionRelease& release : wanted.companion->releases) {
            if (state_.trusts(release)) {
                continue;
            }
            const CompanionFit fit = fit_.trusting(release.builder);
            const auto build = state_.installed.contains("torch")
                                   ? build_
                                   : bestBuildFor(wanted, fit, facts_.fitWithin(facts_.filter, catalog_).pinned());
            if (const auto pick = build ? fit.pick(wanted, *build) : std::nullopt; pick && pick->release == &release) {
                offers.push_back(offerOfBuilder(release.builder, wanted.package, state_.trustedBuilders));
            }
        }
        return offers;
    }

    std::vector<Suggestion> waysToAWheel(const WantedCompanion& wanted) const {
        std::vector<Suggestion> ways = offersOfBuilders(wanted);
        TorchRequest anyTorch = facts_.filter;
        anyTorch.torch.reset();
        const auto other = bestBuildFor(wanted, fit_, anyTorch);
        const auto pick = other && other->release != build_.release ? fit_.pick(wanted, *other, true) : std::nullopt;
        if (pick && !pick->release->isBuilt) {
            const QString release = other->release.text();
            ways.insert(ways.begin(),
                        {Text::tr("Use PyTorch %1, for which it has one.").arg(release), "torch", release});
        }
        return ways;
    }

    void giveUp(const WantedCompanion& wanted, const QString& installed) {
        const QString reason = QString(whyNoWheel(wanted) + Text::gap() + wanted.companion->wayRound.text()).trimmed();

        QString fate = Text::tr("%1 is left out.").arg(wanted.package);
        if (state_.broken.contains(installed)) {
            fate = Text::tr("%1 does not work, and cannot be fixed for this PyTorch.").arg(installed);
        } else if (state_.moving.contains(installed)) {
            fate = Text::tr("%1 is installed, and will probably stop working.").arg(installed);
            state_.fitted << installed;
        } else if (project_.guesses.remove(wanted.package) == 0) {
            project_.unavailable.push_back({wanted.package, reason});
        }
        workload_.notes.push_back(
            {"companion-unavailable", Note::Level::Warning, fate + Text::gap() + reason, waysToAWheel(wanted)});
    }

    Workload& workload_;
    Project& project_;
    CompanionFacts& state_;
    const Facts& facts_;
    const Build& build_;
    const Catalog& catalog_;
    CompanionFit fit_;
};

} // namespace

void noteInstalled(CompanionFacts& facts, const std::vector<Distribution>& installed, const SourceList& sources,
                   const Catalog& catalog) {
    for (const Distribution& each : installed) {
        facts.installed.insert(each.name, each.version);
        if (catalog.companions.find(each.name) == nullptr || each.name.contains(catalog.packages.comesWithTorch)) {
            continue;
        }
        facts.moving << each.name;
        // One that came from anywhere but its makers may hold the user's own changes.
        const PackageOrigin origin = each.origin();
        const auto isItsMaker = [&](const QString& maker) {
            return origin.address.contains(withoutCredentials(maker));
        };
        if (origin.isUsersOwn() && std::ranges::none_of(sources.makers, isItsMaker)) {
            facts.atHand << each.name;
        }
    }
}

qsizetype countCompanionWheels(const Facts& facts, const Build& build, const Catalog& catalog) {
    const CompanionFit fit(facts.project, facts.companions, facts.machine, catalog, facts.filter.gpu);
    return std::ranges::count_if(fit.wanted(), [&](const WantedCompanion& wanted) {
        const auto pick = fit.pick(wanted, build);
        return pick && !pick->release->isBuilt;
    });
}

void fitCompanions(Workload& workload, const Facts& facts, const Build& build, bool isOffline, const Context& context) {
    const CompanionFacts& state = workload.companions;
    for (const QString& package : state.moving & state.atHand) {
        workload.companions.fitted << package;
    }
    if (!isOffline) {
        MakersPages(facts.sources, facts.machine, facts.filter.gpu, context)
            .readFor(workload.project, workload.companions, build);
    }
    CompanionFitter(workload, facts, build, context.catalog).run();
}

} // namespace torchsetup
