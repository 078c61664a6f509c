#include "solve/origin_solver.h"

#include "base/credentials.h"
#include "base/try.h"
#include "environment/inventory/same_package.h"
#include "packages/kept_wheels.h"
#include "sources/fastest_sources.h"

#include <QFile>

namespace torchsetup {
namespace {

bool isSameVersion(const QString& one, const QString& other) {
    return PackageVersion::parse(one) == PackageVersion::parse(other);
}

// The wheels for this Python, newest first, and after them the source packages.
std::vector<WheelLink> candidatesAmong(std::vector<WheelLink> files, const Specifier& range, const Needs& needs) {
    const Build& build = needs.build;
    std::erase_if(files, [&](const WheelLink& file) {
        const bool fits =
            file.isSourcePackage() ? needs.allowsSources : file.wheel.fits(build.os, build.python, build.glibc);
        return !fits || !range.allows(file.wheel.version) || !file.pythons.allowsSeries(build.python.firstTwoParts()) ||
               (file.isYanked && range.pinned().isEmpty());
    });
    std::ranges::stable_sort(files, std::greater(), [](const WheelLink& file) {
        const auto version = PackageVersion::parse(file.wheel.version);
        return std::tuple(version && !version->isPrerelease(), !file.isSourcePackage(), version);
    });
    return files;
}

Specifier rangeIn(const SolverQuery& query, const QString& name) {
    Specifier range;
    for (const auto* list : {&query.requirements, &query.constraints}) {
        for (const Requirement& each : *list) {
            if (each.name == name) {
                range.narrow(each.range);
            }
        }
    }
    return range;
}

// A refusal that no other index could mend.
Failed keptRefusal(const Distribution& package, const QString& detail) {
    const PackageOrigin origin = package.origin();
    const QString name = package.name + ' ' + package.version;
    const QString sentence =
        origin.isUsersOwn()
            ? Text::tr("%1 came from %2, and no version that fits is available there.").arg(name, origin.shown())
            : Text::tr("The installed %1 is not the package of that name on the index.").arg(name);
    Failed failure = toolFailed(sentence + Text::gap() +
                                    Text::tr("Another package of that name never takes its place. Give the address or "
                                             "the index of your own, or uninstall it first."),
                                detail);
    failure.value().kind = Failure::CannotBeMet;
    return failure;
}

} // namespace

bool followsDate(const Distribution& package, const Catalog& catalog) {
    return package.isFromPip && !package.origin().isUsersOwn() && !isTorchsOwn(package.name, catalog) &&
           catalog.companions.find(package.name) == nullptr;
}

QString MainIndex::address() const {
    return mirrors.empty() ? QString() : indexUrlOf(mirrors.front()).toString(QUrl::FullyEncoded);
}

void OriginSolver::Draft::fix(const Outline& outline) {
    std::erase_if(attempt.query.fixed, [&](const Outline& each) { return each.name == outline.name; });
    attempt.query.fixed.push_back(outline);
}

// Null unless the package at that address is the one that is installed.
const Distribution* OriginSolver::installedFrom(const Requirement& requirement) const {
    const Needs& needs = context_.needs;
    const auto wheel = isBuiltFromAddress(requirement.url) ? std::nullopt : linkToPackage(QUrl(requirement.url));
    const Distribution* package =
        requirement.name.isEmpty() ? context_.site.findFrom(requirement.url) : context_.site.find(requirement.name);
    if (package == nullptr || needs.reinstalls.contains(package->name)) {
        return nullptr;
    }
    bool isSame = package->cameFrom(requirement.url);
    if (wheel && !wheel->url.isLocalFile() && needs.offlineWheels) {
        isSame = isSameVersion(wheel->wheel.version, package->version); // as a bundle has installed it
    } else if (wheel && (wheel->url.isLocalFile() || !isSame)) {
        // A file on this computer may have been built again since.
        isSame = isAmong(*package, {*wheel}, needs.build.python, context_.task).value_or(isSame);
    }
    return isSame ? package : nullptr;
}

// Leaves in the requirement only what a solver can follow. False when that is nothing.
bool OriginSolver::takeAddress(Requirement& requirement, Draft& draft) const {
    const QString address = origins_.withLogin(requirement.url);
    const auto& given = context_.needs.givenWheels;
    const auto built = std::ranges::find_if(
        given, [&](const GivenWheel& each) { return isSameAddress(each.origin.address, address); });
    if (built != given.end()) {
        requirement = {built->outline.name, requirement.extras};
    } else if (const Distribution* installed = installedFrom(requirement)) {
        draft.fix(outlineOf(*installed));
        requirement = {installed->name, requirement.extras};
    } else if (requirement.name.isEmpty()) {
        draft.unnamed.push_back(sourceAt({}, address));
        return false;
    } else {
        draft.addresses.insert(requirement.name, address);
        draft.withdrawn << requirement.name;
        draft.reinstalls << requirement.name;
        requirement.url = address;
        if (isBuiltFromAddress(address)) {
            draft.fix({requirement.name});
            requirement = {requirement.name};
        }
    }
    return true;
}

void OriginSolver::describeInstalled(Draft& draft, bool isDated) const {
    SolverQuery& query = draft.attempt.query;
    for (const Distribution& package : context_.site.all()) {
        const QString& name = package.name;
        if (nameOfRequirement(name) != name || !PackageVersion::parse(package.version) ||
            std::ranges::count(query.fixed, name, &Outline::name) > 0) {
            continue;
        }

        if (draft.withdrawn.contains(name) || origins_.isFromElsewhere(package)) {
            draft.withdrawn << name;
            draft.reinstalls << name;
        } else if (origins_.isHeld(package)) {
            draft.fix(outlineOf(package));
        } else if (isDated && context_.needs.datesInstalled && followsDate(package, context_.catalog)) {
            draft.withdrawn << name; // the date decides
        } else {
            query.installed.push_back(outlineOf(package));
        }
    }
}

OriginSolver::Draft OriginSolver::draftOf(const Attempt& attempt, bool isDated) const {
    const Needs& needs = context_.needs;
    Draft draft{.attempt = attempt, .withdrawn = needs.reinstalls, .reinstalls = needs.reinstalls};
    for (const GivenWheel& wheel : needs.givenWheels) {
        const QString& name = wheel.outline.name;
        const Distribution* installed = context_.site.find(name);
        const WheelLink file{wheel.file.name, WheelName::parse(wheel.file.name).value(),
                             QUrl::fromLocalFile(wheel.file.localCopy)};
        draft.fix(wheel.outline);
        if (installed == nullptr || isAmong(*installed, {file}, needs.build.python, context_.task) != true ||
            (wheel.origin.isUsersOwn() && !installed->cameFrom(wheel.origin.address))) {
            draft.withdrawn << name;
            draft.reinstalls << name;
        }
    }
    SolverQuery& query = draft.attempt.query;
    for (auto* list : {&query.requirements, &query.constraints}) {
        std::vector<Requirement> kept;
        for (Requirement each : *list) {
            if (each.url.isEmpty() || takeAddress(each, draft)) {
                kept.push_back(each);
            }
        }
        *list = kept;
    }
    for (Requirement& constraint : query.constraints) {
        constraint.extras.clear(); // pip refuses them there
    }
    for (const Origins::Renamed& each : origins_.renamed()) {
        const auto isIt = [&](const Outline& other) {
            return other.name == each.outline.name && other.version == each.outline.version;
        };
        if (std::ranges::none_of(query.offered, isIt)) {
            query.offered.push_back(each.outline);
        }
    }
    describeInstalled(draft, isDated);
    return draft;
}

bool OriginSolver::isMet(const Attempt& attempt) const {
    const Needs& needs = context_.needs;
    const Draft draft = draftOf(attempt, needs.asOf.isValid() && context_.solver.heedsDates());
    const SolverQuery& query = draft.attempt.query;
    auto closure = context_.site.closureOf(query.requirements, SitePackages::appliesTo(needs.build.python));
    std::erase_if(closure.unmet, [&](const Requirement& each) { return needs.rules.provided.contains(each.name); });
    const auto holds = [&](const Requirement& constraint) {
        return !closure.names.contains(constraint.name) ||
               constraint.range.allows(context_.site.find(constraint.name)->version);
    };
    return needs.torchOutlines.empty() && draft.unnamed.empty() && closure.unmet.empty() &&
           !closure.names.intersects(draft.withdrawn) && std::ranges::all_of(query.constraints, holds);
}

ResolvedPackage OriginSolver::sourceAt(const QString& name, const QString& address) const {
    const InstallRules& rules = context_.needs.rules;
    SourcePackage source{name, Requirement{.name = name, .url = address}.text(), rules.hashes.value(name),
                         rules.buildOptions.value(name), context_.catalog.projects.sourceOnly.value(name)};
    if (address.startsWith("git")) {
        source.needs << "git";
    }
    return {.name = name, .origin = {OriginKind::Address, address}, .from = source, .isReinstall = true};
}

ResolvedPackage OriginSolver::packageOf(const SolvedPackage& solved, const WheelLink& file, PackageOrigin origin,
                                        const Draft& draft) const {
    if (origin.address.isEmpty()) {
        origin.address = file.address();
    }
    if (context_.needs.fromMakers.contains(solved.name)) {
        origin.kind = OriginKind::Public;
    }
    ResolvedPackage package{solved.name, solved.version, origin};
    package.isReinstall = draft.reinstalls.contains(solved.name);
    if (file.isSourcePackage()) {
        SourcePackage source = *sourceAt(solved.name, file.address()).source();
        source.needs = draft.attempt.buildNeeds.value(solved.name + "==" + solved.version, source.needs);
        package.from = source;
        return package;
    }
    RemoteFile wheel{.name = file.fileName,
                     .sha256 = file.sha256.isEmpty() ? solved.sha256 : file.sha256,
                     .size = file.size ? file.size : solved.size,
                     .localCopy = file.url.toLocalFile()};
    if (!file.url.isLocalFile()) {
        wheel.mirrors = {{file.url.host(), file.url}};
        // The cache must tell it from a public wheel of that name.
        wheel.name = withBuildTag(wheel.name, solved.version, withoutCredentials(file.url.toString()));
    }
    package.from = wheel;
    return package;
}

ResolvedPackage OriginSolver::packageOnIndex(const SolvedPackage& solved, const MainIndex& index,
                                             const Draft& draft) const {
    const bool isPrivate = index.isPrivate && !isFileOfPypi(solved.file, context_.catalog);
    const PackageOrigin origin{isPrivate ? OriginKind::PrivateIndex : OriginKind::Public, index.address()};
    const auto file = linkToPackage(QUrl(origins_.withLogin(solved.file.toString(QUrl::FullyEncoded))), solved.sha256);
    if (file && !file->isSourcePackage() && isPrivate) {
        return packageOf(solved, *file, origin, draft);
    }
    ResolvedPackage package{solved.name, solved.version, origin};
    package.isReinstall = draft.reinstalls.contains(solved.name);
    if (file && !file->isSourcePackage()) {
        package.from =
            RemoteFile{file->fileName, mirrorsOnIndexes(file->url, index.mirrors, 0), solved.sha256, solved.size};
        return package;
    }
    const QString pin = solved.name + "==" + solved.version;
    const InstallRules& rules = context_.needs.rules;
    package.from =
        SourcePackage{solved.name, pin, {}, rules.buildOptions.value(solved.name), draft.attempt.buildNeeds.value(pin)};
    return package;
}

// Where the index tells no hash, the package keeps the allowed ones, for a check of the file itself.
bool OriginSolver::hasAllowedHash(ResolvedPackage& package, const Draft& draft) const {
    const Needs& needs = context_.needs;
    const QStringList allowed = needs.rules.hashes.value(package.name);
    // The hashes of an export are of no use on another system or Python.
    const bool isForOtherSystem = needs.loosePins.contains(package.name) &&
                                  (needs.fromMakers.contains(package.name) ||
                                   candidatesAmong(needs.rules.lockedFiles.value(package.name), {}, needs).empty());
    if (allowed.isEmpty() || isForOtherSystem ||
        std::ranges::count(draft.attempt.movedPins, package.name, &Requirement::name) > 0) {
        return true;
    }
    if (auto* source = std::get_if<SourcePackage>(&package.from)) {
        source->hashes = allowed;
    } else if (package.wheel()->sha256.isEmpty()) {
        package.allowedHashes = allowed;
    } else {
        return allowed.contains(package.wheel()->sha256);
    }
    return true;
}

Result<OriginSolver::Placement> OriginSolver::place(const SolvedPackage& solved, const MainIndex& index,
                                                    const Draft& draft) const {
    const Needs& needs = context_.needs;
    const QString& name = solved.name;
    if (const GivenWheel* given = needs.findGiven(name)) {
        return ResolvedPackage{name, solved.version, given->origin, given->file, {}, true};
    }
    const QString address = draft.addresses.value(name);
    if (isBuiltFromAddress(address)) {
        return sourceAt(name, address);
    }
    const auto renamed = std::ranges::find_if(origins_.renamed(), [&](const Origins::Renamed& each) {
        return solved.file.isEmpty() && each.outline.name == name &&
               isSameVersion(each.outline.version, solved.version);
    });
    std::optional<ResolvedPackage> package;
    const auto binding = address.isEmpty() ? origins_.bindingOf(name) : std::nullopt;
    TRY(binding);
    if (!address.isEmpty()) {
        const QUrl url(address);
        package = packageOf(solved, linkToPackage(url, url.fragment().section("sha256=", 1).left(64)).value(),
                            {OriginKind::Address, address}, draft);
    } else if (const auto& bound = *binding) {
        const auto files =
            candidatesAmong(bound->files, Specifier::parse("==" + solved.version).value_or(Specifier()), needs);
        const auto same = std::ranges::find_if(files, [&](const WheelLink& file) {
            return solved.file.isEmpty() || keyOfFile(file.url) == keyOfFile(solved.file) ||
                   (!file.sha256.isEmpty() && file.sha256 == solved.sha256);
        });
        if (same == files.end()) {
            return *bound;
        }
        package = packageOf(solved, *same, bound->origin, draft);
    } else if (renamed != origins_.renamed().end()) {
        package = packageOf({name, solved.version}, renamed->file, {}, draft);
    } else if (const auto listed = origins_.findListed(solved.file)) {
        package = packageOf(solved, listed->files.front(), listed->origin, draft);
    } else if (solved.file.isLocalFile()) {
        package = packageOf(solved, linkToPackage(solved.file).value(),
                            {OriginKind::Unknown, solved.file.toString(QUrl::FullyEncoded)}, draft);
    } else {
        package = packageOnIndex(solved, index, draft);
    }
    if (hasAllowedHash(*package, draft)) {
        return *package;
    }
    Origins::Binding locked{needs.rules.lockedFiles.value(name), {OriginKind::Address}};
    std::erase_if(locked.files, [&](const WheelLink& file) {
        return file.url.isRelative() || keyOfFile(file.url) == keyOfFile(solved.file);
    });
    if (locked.files.empty() || draft.pinned.contains(name)) {
        return refusal(
            Text::tr("%1 has none of the hashes that the project allows for it.").arg(solved.file.fileName()));
    }
    return locked;
}

Result<> OriginSolver::pinToOneOf(const Origins::Binding& binding, const SolvedPackage& solved, Draft& draft) const {
    constexpr size_t mostTries = 8;
    const QString& name = solved.name;
    const auto files = candidatesAmong(binding.files, rangeIn(draft.attempt.query, name), context_.needs);
    for (size_t index = 0; index < std::min(files.size(), mostTries) && !draft.pinned.contains(name); ++index) {
        const WheelLink& file = files[index];
        Draft pinned = draft;
        pinned.pinned << name;
        if (file.isSourcePackage()) {
            pinned.fix({name, file.wheel.version});
        } else {
            pinned.attempt.query.constraints.push_back({.name = name, .url = file.address()});
        }
        if (binding.origin.kind == OriginKind::Address) {
            pinned.addresses.insert(name, file.address());
        }
        const auto answered = askSolver(pinned.attempt, context_);
        if (answered) {
            draft = pinned;
        }
        if (answered || !isRefusal(answered.error())) {
            return answered;
        }
    }
    if (binding.origin.address.isEmpty()) {
        return refusal(Text::tr("None of the files that the lock names for %1 fits here.").arg(name));
    }
    return refusal(Text::tr("%1 may only come from %2, where no version of it that fits was found.")
                       .arg(name, binding.origin.shown()));
}

// Fills in the draft's packages. False when a package was out of place, and the draft has a new answer to check.
Result<bool> OriginSolver::check(Draft& draft, const MainIndex& index) const {
    const Needs& needs = context_.needs;
    std::vector<SolvedPackage> coming = draft.attempt.answer;
    std::erase_if(coming, [&](const SolvedPackage& each) {
        const Distribution* installed = context_.site.find(each.name);
        const bool stays = installed != nullptr &&
                           (isSameVersion(installed->version, each.version) ||
                            outlineOf(*installed).versionForSolver() == each.version) &&
                           !draft.reinstalls.contains(each.name);
        return stays || needs.rules.provided.contains(each.name) || !needs.build.versionOf(each.name).isEmpty();
    });
    QStringList names;
    std::ranges::transform(coming, std::back_inserter(names), &SolvedPackage::name);
    origins_.prefetch(names);
    draft.attempt.packages = draft.unnamed;
    for (const SolvedPackage& solved : coming) {
        const auto placed = place(solved, index, draft);
        TRY(placed);
        if (const auto* binding = std::get_if<Origins::Binding>(&*placed)) {
            TRY(pinToOneOf(*binding, solved, draft));
            return false;
        }
        const auto& package = std::get<ResolvedPackage>(*placed);
        const Distribution* installed = context_.site.find(package.name);
        const bool isNamedByUser = draft.addresses.contains(package.name) || needs.findGiven(package.name) != nullptr;
        if (installed != nullptr && !isNamedByUser && !origins_.mayReplace(*installed, package.origin)) {
            if (draft.reinstalls.contains(package.name)) {
                return keptRefusal(*installed, {});
            }
            draft.fix(outlineOf(*installed));
            TRY(askSolver(draft.attempt, context_));
            return false;
        }
        draft.attempt.packages.push_back(package);
    }
    return true;
}

// A solver's refusal does not say why a package had only one version.
Error OriginSolver::explained(Error error, const Draft& draft) const {
    for (const Outline& outline : draft.attempt.query.fixed) {
        const Distribution* installed = context_.site.find(outline.name);
        const bool isHeld = installed != nullptr && !draft.withdrawn.contains(outline.name) &&
                            context_.needs.build.versionOf(outline.name).isEmpty() &&
                            !context_.needs.rules.provided.contains(outline.name);
        const QRegularExpression name("(?<![\\w.-])" + QString(outline.name).replace('-', "[-_.]") + "(?![\\w-])");
        if (isHeld && isRefusal(error) && error.detail.contains(name)) {
            return keptRefusal(*installed, error.detail).value();
        }
    }
    return error;
}

Result<> OriginSolver::solve(Attempt& attempt, const MainIndex& index) {
    Draft draft = draftOf(attempt, index.isDated);
    SolverQuery& query = draft.attempt.query;
    query.indexes = origins_.indexes();
    query.indexes.main = index.address();
    query.asOf = index.isDated ? context_.needs.dateOfPackages() : QDate();
    Result<bool> isDone = askSolver(draft.attempt, context_).map([] { return false; });
    while (isDone && !*isDone) {
        isDone = check(draft, index);
    }
    if (!isDone) {
        return Failed(explained(isDone.error(), draft));
    }
    for (const ResolvedPackage& package : draft.attempt.packages) {
        for (const FailedPackage& failed : context_.needs.unbuildable) {
            if (failed.requirement == (package.name.isEmpty() ? package.origin.address : package.name)) {
                return refusal(failed.reason);
            }
        }
        if (package.source() != nullptr && !context_.needs.allowsSources) {
            return refusal(
                Text::tr("%1 has no wheel for this Python and this system.").arg(package.source()->requirement));
        }
    }
    // What was learnt of sources and dates spares the next attempt the same questions.
    attempt.query.offered = draft.attempt.query.offered;
    attempt.query.laterDates = draft.attempt.query.laterDates;
    attempt.buildNeeds = draft.attempt.buildNeeds;
    attempt.newer = draft.attempt.newer;
    attempt.packages = draft.attempt.packages;
    return {};
}

} // namespace torchsetup
