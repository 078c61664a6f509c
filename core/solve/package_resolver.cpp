#include "solve/package_resolver.h"

#include "base/task_group.h"
#include "base/try.h"
#include "packaging/wheel_name.h"
#include "solve/newest_versions.h"
#include "solve/version_rules.h"
#include "solve/versions_in_time.h"
#include "sources/fastest_sources.h"

namespace torchsetup {
namespace {

// A torch that stays is not looked into, but what it needs and has today must still hold.
void describeTorch(const SolveContext& context, SolverQuery& query) {
    const Needs& needs = context.needs;
    for (const Outline& outline : needs.torchOutlines) {
        query.fixed.push_back(outline);
        query.requirements.push_back({.name = outline.name});
        for (const Requirement& need : outline.needs) {
            if (needs.build.date > needs.dateOfPackages() && outline.name == "torch") {
                query.laterDates.insert(need.name, needs.build.date);
            }
        }
    }
    for (const PinnedPackage& package : needs.build.packages) {
        if (std::ranges::count(query.fixed, package.name, &Outline::name) > 0) {
            continue;
        }
        query.fixed.push_back({package.name, package.version.text()});
        const Distribution* installed = context.site.find(package.name);
        if (installed == nullptr) {
            continue;
        }
        for (const Requirement& need : installed->needs()) {
            const Distribution* present = context.site.find(need.name);
            if (present != nullptr && !need.range.isAny() && need.range.allows(present->version) &&
                need.appliesTo(needs.build.os, needs.build.python) && needs.build.versionOf(need.name).isEmpty()) {
                query.constraints.push_back({.name = need.name, .range = need.range});
            }
        }
    }
}

Attempt attemptForTorchAlone(const SolveContext& context) {
    const Needs& needs = context.needs;
    Attempt attempt{{.requirements = needs.essentials, .kinds = needs.rules.kinds}};
    SolverQuery& query = attempt.query;
    describeTorch(context, query);
    for (const auto& [name, version] : needs.rules.provided.asKeyValueRange()) {
        query.fixed.push_back({name, version});
    }
    if (needs.allowsSources) {
        std::ranges::copy_if(context.catalog.projects.neverBuilt, std::back_inserter(query.kinds.onlyWheels),
                             [&](const QString& name) { return !query.kinds.onlySources.contains(name); });
    } else {
        query.kinds = {.onlyWheels = {":all:"}, .allowsPrereleases = query.kinds.allowsPrereleases};
    }
    return attempt;
}

void announceSolving(const Needs& needs, const Task& task) {
    if (!needs.requirements.empty()) {
        task.announceWork(Text::tr("Working out the packages for %1...").arg(needs.build.titleWithPython()));
    }
}

Requirement withoutPin(const Requirement& requirement) {
    return {requirement.name, requirement.extras};
}

MainIndex onlyIndexAt(const QString& address, bool isDated) {
    if (address.isEmpty()) {
        return {};
    }
    const QUrl page = fileUrlIn(QUrl(address), "numpy/");
    return {{{page.host(), page}}, true, isDated};
}

} // namespace

// One resolution in the making.
class PackageResolver::Run {
public:
    Run(PackageResolver& resolver, const Needs& needs, const SitePackages& site)
        : resolver_(resolver), needs_(needs),
          context_{needs, site, resolver.solver_, resolver.context_.catalog, resolver.context_.task},
          origins_(context_, resolver.pages_), solver_(context_, origins_), base_(attemptForTorchAlone(context_)),
          wanted_(needs.requirements) {}

    Result<> start(const Resolution* earlier) {
        TRY(origins_.read());
        TRY(dateAllThatTorchNeeds());
        if (earlier != nullptr) {
            movedPins_ = earlier->movedPins;
            refused_ = earlier->refused;
            std::erase_if(wanted_, [&](const Requirement& each) {
                return std::ranges::count(refused_, each.text(), &FailedPackage::requirement) > 0;
            });
        }
        return {};
    }

    // All that is wanted, with the pins moved that have no wheel for this Python.
    Result<Attempt> solveWhole() {
        const auto first = solveFor(wanted_);
        const auto isCompiled = [](const ResolvedPackage& each) {
            return each.source() != nullptr && !each.source()->needs.isEmpty();
        };
        if (first ? std::ranges::none_of(first->packages, isCompiled) : !isRefusal(first.error())) {
            return first;
        }
        TRY(solveLeast());
        const size_t movedBefore = movedPins_.size();
        prefetchWanted();
        std::ranges::copy_if(wanted_, std::back_inserter(movedPins_),
                             [&](const Requirement& each) { return !isMoved(each.name) && lacksWheelForPython(each); });
        return movedPins_.size() == movedBefore ? first : solveFor(wanted_);
    }

    // Leaves out the requirements that cannot be met, and names them.
    Result<Attempt> solveMost() {
        const auto whole = solveWhole();
        if (whole || !isRefusal(whole.error())) {
            return whole;
        }
        TRY(solveLeast());
        const auto refused = findRefused(wanted_, [&](const auto& some) { return solveFor(some).map([](auto&&) {}); });
        TRY(refused);
        for (const auto& each : *refused) {
            std::erase(wanted_, each.first);
        }
        for (const auto& [requirement, error] : *refused) {
            if (!addWithoutPin(requirement)) {
                refused_.push_back({requirement.text(), error.message});
            }
        }
        return solveFor(wanted_);
    }

    // No build would mend a misspelt name.
    bool dropAbsentNames() {
        const bool hasOtherPlaces = !origins_.indexes().extras.isEmpty() || !origins_.indexes().pages.isEmpty() ||
                                    !origins_.indexes().files.isEmpty() || needs_.rules.onlyIndex;
        return !hasOtherPlaces && std::erase_if(wanted_, [&](const Requirement& each) {
                                      const auto files = filesOnMainIndex(each);
                                      return files && files->empty();
                                  }) > 0;
    }

    Result<Resolution> finish(Attempt attempt, const Resolution* earlier, bool isTrial = false) {
        const VersionRules rules(context_, [this](Attempt& each) { return solve(each); });
        TRY(rules.preferWheels(attempt));
        TRY(rules.keepInstalledWorking(attempt));
        TRY(rules.applyWishes(needs_.wishes, attempt));
        TRY(rules.applyLimits(attempt));
        if (!isTrial) {
            TRY(keepInTime(rules, attempt));
        }
        const auto unmet = rules.applyLimits(attempt);
        TRY(unmet);
        TRY(rules.keepInstalledWorking(attempt));
        if (earlier != nullptr) {
            TRY(rules.keepVersionsOf(*earlier, attempt));
        }
        const MainIndex index = resolver_.working_.value_or(MainIndex());
        Resolution resolution{attempt.packages,        refused_,      movedPins_,    *unmet,
                              rules.brokenBy(attempt), index.isDated, attempt.newer, index.mirrors};
        std::ranges::sort(resolution.packages, {}, &ResolvedPackage::name);
        resolution.newer.removeDuplicates();
        resolution.newer.removeIf([&](const QString& name) {
            return resolution.find(name) == nullptr || name.contains(context_.catalog.packages.comesWithTorch);
        });
        return resolution;
    }

    std::vector<UndeclaredLimit> limitsOfNewest(const Resolution& resolution) const {
        return limitsOfNewestVersions(wanted_, resolution, resolver_.working_.value_or(MainIndex()).address(),
                                      context_);
    }

private:
    // A new torch needs a new SymPy, which in turn fails with an old mpmath.
    Result<> dateAllThatTorchNeeds() {
        if (needs_.asOf.isNull() || base_.query.laterDates.isEmpty() || !context_.solver.heedsDates()) {
            return {};
        }
        Attempt alone = base_;
        alone.query.requirements = {{.name = "torch"}};
        if (const auto solved = solveOnSomeMirror(alone); !solved) {
            return isRefusal(solved.error()) ? Result<>() : solved;
        }
        base_.query.laterDates = alone.query.laterDates;
        for (const ResolvedPackage& package : alone.packages) {
            if (const QDate date = base_.query.laterDates.value(package.name, needs_.asOf); date.isValid()) {
                base_.query.laterDates.insert(package.name, std::max(date, needs_.build.date));
            }
        }
        return {};
    }

    Result<> keepInTime(const VersionRules& rules, Attempt& attempt) {
        const VersionsInTime inTime(context_, rules, [this](const Requirement& each) {
            return filesOnMainIndex(each).value_or(std::vector<WheelLink>());
        });
        TRY(inTime.stayNear(needs_.movedPins, attempt));
        TRY(inTime.stayNear(movedPins_, attempt));
        const MainIndex index = resolver_.working_.value_or(MainIndex());
        if (needs_.asOf.isValid() && !index.isDated) {
            return inTime.dateByTables(attempt);
        }
        if (needs_.datesByPins && context_.solver.heedsDates()) {
            return inTime.dateDependenciesOfPins(index.address(), attempt);
        }
        return {};
    }

    bool isMoved(const QString& name) const { return std::ranges::count(movedPins_, name, &Requirement::name) > 0; }

    Result<Attempt> solveFor(const std::vector<Requirement>& requirements) {
        Attempt attempt = base_;
        attempt.movedPins = movedPins_;
        for (const Requirement& each : requirements) {
            attempt.query.requirements.push_back(isMoved(each.name) ? withoutPin(each) : each);
            // A pin says more than a date does.
            if (needs_.asOf.isValid() && !isMoved(each.name) && !each.range.pinned().isEmpty()) {
                attempt.query.laterDates.insert(each.name, {});
            }
        }
        std::ranges::copy_if(needs_.constraints, std::back_inserter(attempt.query.constraints),
                             [&](const Requirement& each) { return !isMoved(each.name); });
        TRY(solve(attempt));
        base_.query.offered = attempt.query.offered;
        base_.buildNeeds = attempt.buildNeeds;
        // What had to be newer need not be found out again.
        base_.newer = attempt.newer;
        for (const QString& name : std::as_const(attempt.newer)) {
            base_.query.laterDates.insert(name, attempt.query.laterDates.value(name));
        }
        return attempt;
    }

    // Torch's own needs, with none of the project's constraints. It also settles which mirror is asked.
    Result<Attempt> solveLeast() {
        Attempt attempt = base_;
        if (!solver_.isMet(attempt)) {
            TRY(solveOnSomeMirror(attempt));
        }
        return attempt;
    }

    // conda has versions and builds that PyPI lacks, and an export may be of another Python or system.
    bool addWithoutPin(const Requirement& requirement) {
        if (!needs_.loosePins.contains(requirement.name) || !requirement.url.isEmpty() || isMoved(requirement.name)) {
            return false;
        }
        movedPins_.push_back(requirement);
        wanted_.push_back(requirement);
        if (solveFor(wanted_)) {
            return true;
        }
        movedPins_.pop_back();
        wanted_.pop_back();
        return false;
    }

    // Nothing where the package does not come from that index, or its page cannot be read.
    std::optional<std::vector<WheelLink>> filesOnMainIndex(const Requirement& requirement) {
        const QString index = resolver_.working_.value_or(MainIndex()).address();
        if (index.isEmpty() || !requirement.url.isEmpty() || needs_.rules.onlyIndex ||
            needs_.fromMakers.contains(requirement.name) || needs_.reinstalls.contains(requirement.name)) {
            return std::nullopt;
        }
        if (const auto binding = origins_.bindingOf(requirement.name); !binding || *binding) {
            return std::nullopt;
        }
        const auto files = resolver_.pages_.filesOn(index, requirement.name);
        return files ? std::optional(*files) : std::nullopt;
    }

    void prefetchWanted() {
        parallelMap(wanted_, 4, [&](const Requirement& each) { return filesOnMainIndex(each); });
    }

    // True for a pin whose wheels for this system are all for other Pythons.
    bool lacksWheelForPython(const Requirement& requirement) {
        const Build& build = needs_.build;
        const Distribution* installed = context_.site.find(requirement.name);
        auto files = filesOnMainIndex(requirement);
        if (!files || requirement.range.isAny() ||
            (installed != nullptr && requirement.range.allows(installed->version))) {
            return false;
        }
        std::erase_if(*files, [&](const WheelLink& file) {
            return file.isSourcePackage() || !requirement.range.allows(file.wheel.version) ||
                   !file.wheel.fitsSomePython(build.os);
        });
        return !files->empty() && std::ranges::none_of(*files, [&](const WheelLink& file) {
            return file.fits(build.os, build.python, build.glibc);
        });
    }

    Result<> solve(Attempt& attempt) {
        if (solver_.isMet(attempt)) {
            attempt.packages.clear();
            return {};
        }
        if (!needs_.rules.onlyIndex || needs_.requirements.empty()) {
            return solveOnSomeMirror(attempt);
        }
        // The project's own index need not have what torch needs, so those files are offered beside it.
        if (!std::exchange(hasOfferedTorchsNeeds_, true)) {
            TRY(origins_.checkIndexesAnswer());
            const auto least = solveLeast();
            TRY(least);
            for (const ResolvedPackage& package : least->packages) {
                const RemoteFile* wheel = package.wheel();
                if (wheel != nullptr && !wheel->mirrors.empty()) {
                    origins_.offer(linkToPackage(wheel->mirrors.front().url, wheel->sha256).value(), package.origin);
                }
            }
        }
        const bool isDated = resolver_.working_.value_or(MainIndex()).isDated;
        return solver_.solve(attempt, onlyIndexAt(origins_.withLogin(*needs_.rules.onlyIndex), isDated));
    }

    // Takes the mirror to ask next out of the list. For a date, that is the fastest one that tells its files' dates.
    MainIndex takeNext(std::vector<Mirror>& untried) const {
        MainIndex index{.isPrivate = std::ranges::any_of(needs_.sources.pypi, &Source::isPrivate)};
        if (untried.empty()) {
            return index;
        }
        auto next = untried.begin();
        if (needs_.asOf.isValid() && context_.solver.heedsDates()) {
            QList<QUrl> addresses;
            std::ranges::transform(untried, std::back_inserter(addresses), indexUrlOf);
            const qsizetype dated = addresses.indexOf(fastestToTellDates(addresses, context_.task));
            index.isDated = dated >= 0;
            next += std::max<qsizetype>(dated, 0);
        }
        index.mirrors = {*next};
        untried.erase(next);
        std::ranges::copy_if(resolver_.mirrors(needs_), std::back_inserter(index.mirrors),
                             [&](const Mirror& each) { return each.url != index.mirrors.front().url; });
        return index;
    }

    // A mirror may be behind, or may refuse the solver and serve us, so the others are asked too.
    Result<> solveOnSomeMirror(Attempt& attempt) {
        TRY(origins_.checkIndexesAnswer());
        if (resolver_.working_) {
            return solver_.solve(attempt, *resolver_.working_);
        }
        const InstallerMessages& messages = context_.catalog.packages.installerMessages;
        std::vector<Mirror> untried = resolver_.mirrors(needs_);
        Result<> first;
        for (int conflicts = 0; conflicts < 2;) {
            const MainIndex index = takeNext(untried);
            const auto solved = solver_.solve(attempt, index);
            if (solved) {
                resolver_.working_ = index;
            }
            if (solved || !isRefusal(solved.error())) {
                return solved;
            }
            if (first) {
                first = solved;
            }
            const QString& output = solved.error().detail;
            if (untried.empty() || output.isEmpty()) {
                break;
            }
            conflicts += output.contains(messages.conflict) && !output.contains(messages.notFound) ? 1 : 0;
        }
        return first;
    }

    PackageResolver& resolver_;
    const Needs& needs_;
    SolveContext context_;
    Origins origins_;
    OriginSolver solver_;
    Attempt base_;
    std::vector<Requirement> wanted_;
    std::vector<Requirement> movedPins_;
    std::vector<FailedPackage> refused_;
    bool hasOfferedTorchsNeeds_ = false;
};

const std::vector<Mirror>& PackageResolver::mirrors(const Needs& needs) {
    if (!ranked_) {
        ranked_ = indexesToAsk(needs.sources.pypi, context_.task);
    }
    return *ranked_;
}

Result<Resolution> PackageResolver::resolve(const Needs& needs, const SitePackages& site, const Resolution* earlier) {
    if (earlier != nullptr && !earlier->mirrors.empty()) {
        working_ = {earlier->mirrors, std::ranges::any_of(needs.sources.pypi, &Source::isPrivate), earlier->isDated};
    }
    announceSolving(needs, context_.task);
    Run run(*this, needs, site);
    TRY(run.start(earlier));
    const auto attempt = run.solveMost();
    TRY(attempt);
    return run.finish(*attempt, earlier);
}

Result<Resolution> PackageResolver::tryBuild(const Needs& needs) {
    const SitePackages nothing;
    announceSolving(needs, context_.task);
    Run run(*this, needs, nothing);
    TRY(run.start(nullptr));
    auto attempt = run.solveWhole();
    if (!attempt && isRefusal(attempt.error()) && run.dropAbsentNames()) {
        attempt = run.solveWhole();
    }
    TRY(attempt);
    auto resolution = run.finish(*attempt, nullptr, true);
    TRY(resolution);
    std::ranges::copy(run.limitsOfNewest(*resolution), std::back_inserter(resolution->unmetOfTorch));
    return resolution;
}

Result<PackageIndexes> PackageResolver::indexesFor(const Needs& needs, const Resolution& resolution) {
    const SitePackages nothing;
    const SolveContext context{needs, nothing, solver_, context_.catalog, context_.task};
    Origins origins(context, pages_);
    TRY(origins.read());
    PackageIndexes indexes = origins.indexes();
    if (needs.rules.onlyIndex) {
        indexes.main = origins.withLogin(*needs.rules.onlyIndex);
    } else {
        indexes.main = MainIndex{resolution.mirrors.empty() ? mirrors(needs) : resolution.mirrors}.address();
    }
    return indexes;
}

} // namespace torchsetup
