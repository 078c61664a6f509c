#include "project/companion_fit.h"

#include "resolve/hardware.h"

namespace torchsetup {
namespace {

// What comes from an address, a folder or an index of its own is never swapped for another.
bool hasOwnSource(const Project& project, const QString& package) {
    return project.hasAddressFor(package) || std::ranges::count(project.folders, package, &FolderPackage::name) > 0 ||
           project.rules.ownIndexes.contains(package) || project.rules.onlyIndex;
}

// A version that the catalog knows nothing of is left to the solver.
bool isKnown(const WantedCompanion& wanted) {
    return std::ranges::any_of(wanted.companion->releases,
                               [&](const CompanionRelease& each) { return each.version.overlaps(wanted.range); });
}

// In the order of preference: whether it is as asked, and whether it is built.
constexpr std::array<std::pair<bool, bool>, 4> waysToFit{{{true, false}, {true, true}, {false, false}, {false, true}}};

} // namespace

bool CompanionFacts::trusts(const CompanionRelease& release) const {
    return release.builder.isEmpty() || trustedBuilders.contains(normalisedProject(release.builder)) ||
           trustedPrebuilt.contains(release.package);
}

CompanionFit::CompanionFit(const Project& project, CompanionFacts facts, const MachineProfile& machine,
                           const Catalog& catalog, const std::optional<GpuId>& onlyGpu)
    : facts_(std::move(facts)) {
    for (const Card& card : hardwareOf(machine, catalog, onlyGpu).cards) {
        cards_.insert(card.capability);
    }
    for (const Requirement& requirement : project.requirements) {
        const Companion* companion = catalog.companions.find(requirement.name);
        if (companion != nullptr && requirement.appliesTo(machine.targetOs())) {
            want(*companion, requirement.name).range.narrow(requirement.range);
        }
    }
    for (const QString& package : facts_.installed.keys()) {
        const Companion* companion = catalog.companions.find(package);
        // An old version in plain Python, such as torchtext 0.6, is tied to nothing.
        const auto isOfIt = [&](const CompanionRelease& each) {
            return each.version.allows(facts_.installed[package]);
        };
        if (facts_.broken.contains(package) ||
            (facts_.moving.contains(package) && std::ranges::any_of(companion->releases, isOfIt))) {
            want(*companion, companion->name);
        }
    }
    wantForOthers(project, catalog.companions);
    std::erase_if(wanted_, [&](const WantedCompanion& each) {
        return hasOwnSource(project, each.package) || facts_.atHand.contains(each.package) || !isKnown(each);
    });
}

WantedCompanion& CompanionFit::want(const Companion& companion, const QString& package) {
    const auto found = std::ranges::find(wanted_, &companion, &WantedCompanion::companion);
    return found != wanted_.end() ? *found : wanted_.emplace_back(&companion, package);
}

// One rule holds for each package, and those of a companion that is wanted anyway come first.
void CompanionFit::wantForOthers(const Project& project, const Companions& companions) {
    const QSet<QString> listed = project.names();
    QSet<QString> served;
    for (const bool mustBeWanted : {true, false}) {
        for (const Companion& companion : companions.all) {
            const bool isWanted = std::ranges::count(wanted_, &companion, &WantedCompanion::companion) > 0;
            for (const UndeclaredLimit& rule : companion.neededBy) {
                const QString& name = rule.when.name;
                const bool holds = listed.contains(name) ? project.rangeOf(name).overlaps(rule.when.range)
                                                         : isWanted && facts_.installed.contains(name) &&
                                                               rule.when.range.allows(facts_.installed[name]);
                if (holds && isWanted == mustBeWanted && !served.contains(name)) {
                    served << name;
                    want(companion, companion.name).limit.narrow(rule.needs.range);
                    assumptions_.push_back(rule.when);
                }
            }
        }
    }
}

std::optional<Pick> CompanionFit::pickFrom(const CompanionRelease& release, const WantedCompanion& wanted,
                                           bool isAsAsked, const Build& build, bool needsProof) const {
    const Version python = build.python.firstTwoParts();
    const auto weakestCard = cards_.empty() ? std::nullopt : std::optional(*cards_.begin());
    if ((release.needsCuda && build.computesOn != Accelerator::Kind::Cuda) ||
        !release.suits(build, python, weakestCard) || failsOnCards(*wanted.companion, build) ||
        (isAsAsked && wanted.package != wanted.companion->name && wanted.package != release.package)) {
        return std::nullopt;
    }
    Pick pick{&release, release.version, isAsAsked};
    for (const Specifier& range : {wanted.limit, isAsAsked ? wanted.range : Specifier()}) {
        if (!range.isAny() && !pick.range.overlaps(range)) {
            return std::nullopt;
        }
        pick.range.narrow(range);
    }
    if (const MakersPage onIndex = facts_.pages.value(indexPageKeyOf(release));
        release.mayBeAbsent && onIndex &&
        !newestWheel(*onIndex, release.package, pick.range, build.os, python, build.glibc)) {
        return std::nullopt;
    }
    pick.pageKey = pageKeyOf(release, build);
    const auto page = facts_.pages.constFind(pick.pageKey);
    if (page == facts_.pages.cend()) {
        return pick;
    }
    std::vector<WheelLink> links = page->value_or(std::vector<WheelLink>());
    const QString tag = filledIn(release.tag, build);
    std::erase_if(links, [&](const WheelLink& link) {
        return !tag.isEmpty() && localTag(link.wheel.version).compare(tag, Qt::CaseInsensitive) != 0;
    });
    pick.wheel = newestWheel(links, release.package, pick.range, build.os, python, build.glibc);
    const bool isOnIndex = release.onIndex && release.onIndex->allows(build.accelerator.cuda().value_or(Version()));
    const bool mayBeThere =
        !*page && !needsProof && std::ranges::any_of(wanted.companion->releases, &CompanionRelease::isBuilt);
    return pick.wheel || isOnIndex || mayBeThere ? std::optional(pick) : std::nullopt;
}

std::optional<Pick> CompanionFit::pick(const WantedCompanion& wanted, const Build& build, bool needsProof) const {
    for (const auto& [isAsAsked, isBuilt] : waysToFit) {
        for (const CompanionRelease& release : wanted.companion->releases) {
            const auto found = release.isBuilt == isBuilt && facts_.trusts(release)
                                   ? pickFrom(release, wanted, isAsAsked, build, needsProof)
                                   : std::nullopt;
            if (found) {
                return found;
            }
        }
    }
    return std::nullopt;
}

CompanionFit CompanionFit::trusting(const QString& builder) const {
    CompanionFit other = *this;
    other.facts_.trustedBuilders << normalisedProject(builder);
    return other;
}

std::vector<UndeclaredLimit> CompanionFit::limitsOfOthers(const Companions& companions, const Build& build) const {
    std::vector<UndeclaredLimit> limits;
    for (const Companion& companion : companions.all) {
        const bool isWanted = std::ranges::count(wanted_, &companion, &WantedCompanion::companion) > 0;
        const auto found = isWanted ? std::nullopt : pick({&companion, companion.name}, build);
        if (found && found->release->page.isEmpty() && !found->release->isBuilt) {
            const QString& package = found->release->package;
            limits.push_back({{.name = package}, {.name = package, .range = found->range}});
            for (const Requirement& need : found->release->needs) {
                limits.push_back({{.name = package}, need, true});
            }
        }
    }
    return limits;
}

bool CompanionFit::narrowFor(const WantedCompanion& wanted, Preferences& preferences) const {
    const auto preferAnyOf = [&](const std::vector<const CompanionRelease*>& releases, bool isAsAsked) {
        // By value, since the filter outlives this object.
        const auto holds = [fit = *this, wanted, releases, isAsAsked](const CatalogBuild& entry,
                                                                      const Version& python) {
            Build build{entry, python, entry.accelerator.kind};
            build.accelerator = fit.facts_.isTorchFromPypi ? entry.pypiAccelerator : entry.accelerator;
            return std::ranges::any_of(releases, [&](const CompanionRelease* release) {
                return fit.pickFrom(*release, wanted, isAsAsked, build, false).has_value();
            });
        };
        return !releases.empty() &&
               preferences.prefer([&](BuildFilter& filter) { filter.conditions.emplace_back(holds); });
    };
    for (const auto& [isAsAsked, isBuilt] : waysToFit) {
        std::vector<const CompanionRelease*> forGpu;
        std::vector<const CompanionRelease*> wheels;
        for (const CompanionRelease& release : wanted.companion->releases) {
            if (release.isBuilt != isBuilt || !facts_.trusts(release)) {
                continue;
            }
            // The first way to build names the torch with which that is known to work.
            if (isBuilt && preferAnyOf({&release}, isAsAsked)) {
                return true;
            }
            if (!isBuilt) {
                wheels.push_back(&release);
            }
            if (!isBuilt && !release.isCpuOnly) {
                forGpu.push_back(&release);
            }
        }
        if (preferAnyOf(forGpu, isAsAsked) || preferAnyOf(wheels, isAsAsked)) {
            return true;
        }
    }
    return false;
}

bool CompanionFit::failsOnCards(const Companion& companion, const CatalogBuild& build) const {
    return std::ranges::any_of(cards_, [&](const Version& card) { return companion.failsWith(build, card); });
}

void CompanionFit::narrow(Preferences& preferences) const {
    for (const WantedCompanion& each : wanted_) {
        narrowFor(each, preferences);
    }
}

QString pageKeyOf(const CompanionRelease& release, const CatalogBuild& build) {
    const QString page = release.maker == torchMaker && build.accelerator.isCuda() ? "{variant}" : release.page;
    return page.isEmpty() ? QString() : QStringList{release.maker, release.package, filledIn(page, build)}.join(' ');
}

QString indexPageKeyOf(const CompanionRelease& release) {
    return "index " + release.package;
}

Suggestion offerOfBuilder(const QString& builder, const QString& package, const QStringList& trusted) {
    return {
        Text::tr("You can take the wheel of %1 that %2 has built. %2 is not its maker, and a wheel can run any code.")
            .arg(package, builder),
        "wheels-by", (trusted + QStringList{builder}).join(',')};
}

void leaveOutForeignCompanions(Project& project, const QSet<QString>& names, const CompanionFacts& trust, Os os,
                               const Catalog& catalog) {
    for (const Companion& companion : catalog.companions.all) {
        const auto isForOs = [&](const CompanionRelease& each) { return each.os.value_or(os) == os; };
        const auto isUsable = [&](const CompanionRelease& each) { return isForOs(each) && trust.trusts(each); };
        if (!names.contains(companion.name) || std::ranges::any_of(companion.releases, isUsable) ||
            hasOwnSource(project, companion.name)) {
            continue;
        }
        const auto isIt = [&](const Requirement& each) { return each.name == companion.name && each.appliesTo(os); };
        if (std::erase_if(project.requirements, isIt) == 0) {
            continue;
        }
        project.guesses.remove(companion.name);
        project.rules.provided.insert(companion.name, {});
        Note& note =
            project.notes.emplace_back("linux-only", Note::Level::Warning,
                                       Text::tr("%1 is made for Linux only, so it is left out.").arg(companion.name) +
                                           Text::gap() + companion.wayRound.text());
        if (const auto other = std::ranges::find_if(companion.releases, isForOs); other != companion.releases.end()) {
            note.suggestions = {offerOfBuilder(other->builder, companion.name, trust.trustedBuilders)};
        }
        if (hostOs == Os::Windows) {
            note.suggestions.push_back({Text::tr("Set the project up in WSL, the Linux inside Windows."), "wsl"});
        }
    }
}

} // namespace torchsetup
