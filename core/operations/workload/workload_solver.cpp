#include "operations/workload/workload_solver.h"

#include "base/try.h"
#include "environment/cache/cache.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "operations/workload/builds.h"
#include "operations/workload/companions.h"
#include "operations/workload/listing.h"
#include "operations/workload/other_builds.h"
#include "operations/workload/project_notes.h"
#include "packages/wheel_sizes.h"
#include "solve/resolution_notes.h"
#include "solve/torch_outlines.h"
#include "sources/pip_index.h"
#include "system/host.h"

#include <QDir>

namespace torchsetup {
namespace {

std::optional<Environment> anyPython(const Target& target, const QString& basePython, const Task& task) {
    const QString helper = Cache::helperIn(target.cacheFolder);
    if (target.exists) {
        return Environment::open(target.prefix).value_or(Environment{target.prefix});
    }
    if (basePython.isEmpty() && QFile::exists(Cache::helperMarkIn(helper))) {
        return Environment{helper};
    }
    const QString found =
        basePython.isEmpty() ? findBasePython({}, {}, task).value_or(BasePython()).executable : basePython;
    if (!found.isEmpty()) {
        return Environment{QFileInfo(found).path(), EnvironmentKind::Conda, found};
    }
    for (const QString& prefix : knownEnvironments()) {
        if (const auto known = Environment::open(prefix); known && askPythonFacts(known->python(), task)) {
            return *known;
        }
    }
    return std::nullopt;
}

// An embedded Python ignores PYTHONPATH, so the solver could not be kept from running a package's code.
bool ignoresPythonPath(const QString& prefix) {
    return !QDir(prefix).entryList({"*._pth"}).isEmpty();
}

// Less is better.
using Trouble = std::tuple<bool, size_t, size_t, qsizetype>;

Trouble troubleOf(const Result<Resolution>& answer) {
    if (!answer) {
        return {true, 0, 0, 0};
    }
    return {false, answer->movedPins.size(), answer->unmetOfTorch.size(), answer->countCompiled()};
}

Note noteOnDate(const Needs& needs, const Resolution& resolution, const SitePackages& site, const Catalog& catalog) {
    const Build& build = needs.build;
    QStringList newer;
    if (build.date > needs.dateOfPackages()) {
        newer << "torch " + build.release.text();
    }
    const auto& pythons = catalog.projects.pythonDates;
    if (const auto python = pythons.find(build.python.firstTwoParts());
        python == pythons.end() ? build.python > pythons.begin()->first : python->second > needs.dateOfPackages()) {
        newer << "Python " + build.python.text();
    }
    for (const QString& name : resolution.newer) {
        newer << name + ' ' + resolution.find(name)->version;
    }
    QString message = Text::tr("The versions are those of %1.").arg(needs.asOf.toString(Qt::ISODate));
    if (needs.notBefore > needs.asOf) {
        message = Text::tr("The versions are those of %1, when packages began to support Python %2.")
                      .arg(needs.notBefore.toString(Qt::ISODate), build.python.firstTwoParts().text());
    }
    if (!newer.isEmpty()) {
        message += ' ' + Text::tr("These had to be newer, for this computer or for each other: %1").arg(someOf(newer));
    }
    QStringList kept;
    for (const QString& name : site.closureOf(needs.requirements, SitePackages::appliesTo(build.python)).names) {
        if (needs.datesInstalled && resolution.find(name) == nullptr && !followsDate(*site.find(name), catalog)) {
            kept << name + ' ' + site.find(name)->version;
        }
    }
    kept.sort();
    if (!kept.isEmpty()) {
        message += ' ' + Text::tr("These stay as they are installed, whatever their dates: %1").arg(kept.join(", "));
    }
    return {"as-of", Note::Level::Info, message};
}

// A wheel whose needs are not known yet is taken to have none.
Needs withAllOfTorch(Needs needs) {
    for (const PinnedPackage& package : needs.build.packages) {
        if (std::ranges::count(needs.torchOutlines, package.name, &Outline::name) == 0) {
            needs.torchOutlines.push_back({package.name, package.version.text()});
        }
    }
    return needs;
}

bool usesPipsOwnIndex(const SourceList& sources) {
    return !sources.pypi.empty() && sources.pypi.front().isPrivate && sources.pypi.front().name == usersIndexName;
}

// From where it came, which for most packages is simply the index.
Requirement sameAgain(const Distribution& package, Needs& needs) {
    const PackageOrigin origin = package.origin();
    const bool isGone = QUrl(origin.address).isLocalFile() && !QFile::exists(origin.localPath());
    const bool isOnMakersPage = origin.kind == OriginKind::Public && origin.address.contains(".whl");
    if (isOnMakersPage) {
        needs.fromMakers << package.name;
    }
    if (!isGone && (isOnMakersPage || origin.kind == OriginKind::Address || origin.kind == OriginKind::Folder)) {
        return {.name = package.name, .url = origin.address};
    }
    return {.name = package.name, .range = Specifier::parse("==" + package.version).value_or(Specifier())};
}

// The card decides which build of torch is installed. Where the lock names that very file, its hash must agree.
Result<> checkLockedTorch(const InstallRules& rules, const std::vector<RemoteFile>& wheels) {
    for (const RemoteFile& wheel : wheels) {
        const auto locked = rules.lockedFiles.value(WheelName::parse(wheel.name).value().project);
        const auto same = std::ranges::find(locked, wheel.name, &WheelLink::fileName);
        if (same != locked.end() && !same->sha256.isEmpty() && !wheel.sha256.isEmpty() &&
            same->sha256 != wheel.sha256) {
            return cannotBeMet("hash-not-allowed",
                               Text::tr("%1 has none of the hashes that the project allows for it.").arg(wheel.name),
                               Text::tr("Choose the source that the lock was made from, or make the lock again."));
        }
    }
    return {};
}

} // namespace

WorkloadSolver::WorkloadSolver(const Request& request, const Facts& facts, const Target& target,
                               const QString& basePython, Purpose purpose, const Context& context)
    : request_(request), facts_(facts), target_(target), purpose_(purpose), context_(context),
      site_(target.exists ? SitePackages::of(target.prefix) : SitePackages()),
      hasOtherPython_(!target.exists && basePython.isEmpty()) {
    // With no network, what a new Python comes with may be all that there is of setuptools.
    if (target.exists ? ignoresPythonPath(target.prefix) : request.isOffline()) {
        return;
    }
    if (!temporary_.emplace(temporaryFolderPattern()).isValid()) {
        return;
    }
    engines_.emplace(request.installer, temporary_->path(), temporary_->filePath("wheels"),
                     context.catalog.packages.installerMessages);
    const auto python = anyPython(target, basePython, context.task);
    lacksPython_ = !python;
    if (python) {
        const Os os = facts.machine.targetOs();
        const bool isForOtherComputer =
            purpose == Purpose::Bundle || os != hostOs || (facts.machine.glibc && facts.machine.glibc != hostGlibc());
        solver_.emplace(*engines_, SolverTarget{.python = *python,
                                                .os = isForOtherComputer ? std::optional(os) : std::nullopt,
                                                .glibc = facts.machine.glibc});
        resolver_.emplace(*solver_, context);
    }
}

// Only of the wheels whose needs can be read now.
void WorkloadSolver::addOutlines(Needs& needs, const AvailableBuild& available) {
    for (const RemoteFile& wheel : available.wheels) {
        if (wheel.name.startsWith("torch-") && !available.libraries.torchMetadata.isEmpty()) {
            outlines_.insert(wheel.name, outlineOfWheel(wheel.name, available.libraries.torchMetadata));
        } else if (resolver_ && !outlines_.contains(wheel.name)) {
            outlines_.insert(wheel.name, peekOutline(wheel, context_.task));
        }
        if (const auto outline = outlines_.value(wheel.name)) {
            needs.torchOutlines.push_back(*outline);
        }
    }
}

Result<Workload> WorkloadSolver::unsolvedFor(const AvailableBuild& available, const Mending& mending) {
    const Build& build = *available.recommendation.build;
    auto workload = workloadFor(request_, facts_, build, target_.kind, context_);
    TRY(workload);
    std::ranges::copy(mending.unmetOfProject, std::back_inserter(workload->requirements));
    dropProvidedGuesses(*workload);
    PackageWork& work = workload->packages;
    work.isForNewEnvironment = !target_.exists;
    // A bundle's wheels are installed from where they lie, before anything is worked out.
    if (target_.exists || request_.bundleFolder().isEmpty()) {
        work.torchWheels = available.wheels;
        addOutlines(work.needs, available);
    }
    Needs& needs = work.needs;
    needs.allowsSources = purpose_ != Purpose::Bundle;
    if (request_.isOffline()) {
        needs.offlineWheels = Cache::wheelsIn(target_.cacheFolder);
    }
    // torch does not ask for NumPy, but warns without it, and nearly every tutorial uses it.
    const Requirement plainNumpy = checkedRequirement("numpy" + build.numpyBound);
    needs.requirements = workload->requirements;
    if (workload->numpy != plainNumpy && !request_.isViaConda()) {
        needs.requirements.insert(needs.requirements.begin(), workload->numpy);
    }
    needs.essentials = mending.essentials;
    if (!target_.exists || !needs.requirements.empty()) {
        needs.essentials.push_back(plainNumpy);
    }
    for (const QString& name : mending.reinstalls) {
        needs.reinstalls << name;
        needs.essentials.push_back(sameAgain(*site_.find(name), needs));
    }
    if (solver_ && hasOtherPython_) {
        solver_->aimAt(build.python);
    }
    return workload;
}

Result<Resolution> WorkloadSolver::tryBuild(const AvailableBuild& available) {
    const auto workload = unsolvedFor(available, {});
    TRY(workload);
    return resolver_->tryBuild(withAllOfTorch(workload->packages.needs));
}

bool WorkloadSolver::refuses(const Build& build) {
    if (!resolver_) {
        return false;
    }
    const auto answer = tryBuild({{.build = build}});
    return !answer && isRefusal(answer.error());
}

std::optional<BuildFilter> WorkloadSolver::findBetterFit(const AvailableBuild& available) {
    if (!resolver_ || (facts_.project.requirements.empty() && facts_.project.source.uses.empty())) {
        return std::nullopt;
    }
    const Catalog& catalog = context_.catalog;
    const Build& build = *available.recommendation.build;
    const auto first = tryBuild(available);
    Trouble least = troubleOf(first);
    if (least == Trouble() || (!first && !isRefusal(first.error()))) {
        return std::nullopt;
    }
    constexpr int mostQuestions = 30;
    std::optional<BuildFilter> best;
    for (const BuildFilter& filter : otherFilters(facts_, build, first, catalog)) {
        const auto other =
            torchsetup::resolve(facts_.machine, catalog, facts_.fitWithin(filter, catalog).preferred()).build;
        if (!other || countCompanionWheels(facts_, *other, catalog) < countCompanionWheels(facts_, build, catalog)) {
            continue;
        }
        // PyPI's form of the same release has the same needs.
        const bool isOnPypi = localTag(build.versionOf("torch")).isEmpty();
        if (const Trouble trouble = troubleOf(tryBuild({{.build = isOnPypi ? other->asOnPypi() : *other}}));
            trouble < least) {
            least = trouble;
            best = filter;
        }
        // A long frozen list with a name that nothing can meet would otherwise be tried for minutes.
        if (least == Trouble() || context_.task.isCancelled() || (best && filter.releases) ||
            solver_->questionCount() > mostQuestions) {
            break;
        }
    }
    return best;
}

// Two packages that provide one module, as for cv2, overwrite each other. False when no guess was dropped.
bool WorkloadSolver::dropProvidedGuesses(Workload& workload) const {
    const auto& resolution = workload.packages.resolution;
    const auto isPresent = [&](const QString& name) {
        return site_.find(name) != nullptr || (resolution && resolution->find(name) != nullptr);
    };
    bool isDropped = false;
    for (const Import& import : workload.project.source.imports) {
        const QStringList providers = context_.catalog.projects.packagesOf(import.module);
        if (std::ranges::any_of(providers.mid(1), isPresent) &&
            workload.project.guesses.remove(providers.first()) > 0) {
            for (auto* list :
                 {&workload.requirements, &workload.project.requirements, &workload.packages.needs.requirements}) {
                std::erase_if(*list, [&](const Requirement& each) { return each.name == providers.first(); });
            }
            isDropped = true;
        }
    }
    return isDropped;
}

// If the install may still be able to solve, it succeeds with no resolution. It fails only where a retry cannot help.
Result<> WorkloadSolver::resolve(Workload& workload) {
    PackageWork& work = workload.packages;
    work.resolution.reset();
    if (resolver_) {
        const auto resolution = resolver_->resolve(target_.exists ? work.needs : withAllOfTorch(work.needs), site_);
        if (resolution) {
            work.resolution = *resolution;
        } else if (const Error& error = resolution.error(); isRefusal(error) && error.kind == Failure::CannotBeMet) {
            return cannotBeMet("own-package-kept", error.message, {});
        } else if (isRefusal(error) && usesPipsOwnIndex(work.needs.sources)) {
            return suggesting(cannotBeMet("pip-index-lacks-packages",
                                          Text::tr("The index in your pip settings lacks what PyTorch needs.") +
                                              Text::gap() + error.message,
                                          {}),
                              withoutPipsIndexes());
        } else if (error.isCancelled() || error.code == codes::originUnreachable) {
            return failureOf(resolution);
        } else {
            context_.task.log(error.message + '\n' + error.detail);
        }
    }
    if (work.resolution && dropProvidedGuesses(workload)) {
        return resolve(workload);
    }
    workload.listed = listPackages(workload, site_, context_.catalog.projects);
    return {};
}

void WorkloadSolver::addNotes(Workload& workload) const {
    const Needs& needs = workload.packages.needs;
    const auto& resolution = workload.packages.resolution;
    std::vector<Note>& notes = workload.notes;
    if (resolution) {
        for (const FailedPackage& package : resolution->refused) {
            notes.push_back(refusalNote(package, context_.catalog.projects));
            if (usesPipsOwnIndex(needs.sources)) {
                notes.back().suggestions = {withoutPipsIndexes()};
            }
        }
        std::ranges::copy(notesOnVersions(*resolution, site_), std::back_inserter(notes));
    }
    if (needs.asOf.isNull() || workload.awaitsPython ||
        (resolution && resolution->packages.empty() && !needs.datesInstalled)) {
        return;
    }
    if (resolution && resolution->isDated) {
        notes.push_back(noteOnDate(needs, *resolution, site_, context_.catalog));
    } else {
        notes.push_back(
            {"as-of-unheeded", needs.datesInstalled ? Note::Level::Warning : Note::Level::Info,
             Text::tr(
                 "Only PyTorch, Python and the best-known libraries are chosen by the date. For the other packages, "
                 "that takes uv and an index that tells their dates.")});
    }
}

Result<Workload> WorkloadSolver::solve(const AvailableBuild& available, const Mending& mending) {
    const Build& build = *available.recommendation.build;
    auto workload = unsolvedFor(available, mending);
    TRY(workload);
    PackageWork& work = workload->packages;
    TRY(checkLockedTorch(work.needs.rules, available.wheels));
    TRY(resolve(*workload));
    planBuilds(*workload, request_, facts_, build, context_);
    if (!workload->buildTools.empty()) {
        std::ranges::copy(workload->buildTools, std::back_inserter(work.needs.requirements));
        TRY(resolve(*workload));
    }
    workload->awaitsPython = lacksPython_ && (!work.needs.requirements.empty() || work.needs.asOf.isValid());
    addNotes(*workload);
    // Until conda has installed torch, or torch's wheel is here, it is not known what torch brings along.
    const bool lacksOutlines = work.needs.torchOutlines.size() < work.torchWheels.size();
    if (lacksOutlines || (!target_.exists && work.torchWheels.empty())) {
        work.resolution.reset();
        for (PlannedPackage& package : workload->listed) {
            if (package.from == PlannedPackage::From::Index) {
                package = {package.name};
            }
        }
    }
    if (work.resolution && !request_.isOffline()) {
        std::vector<RemoteFile*> wheels;
        for (ResolvedPackage& package : work.resolution->packages) {
            wheels.push_back(std::get_if<RemoteFile>(&package.from));
        }
        std::erase(wheels, nullptr);
        learnSizes(wheels, Cache::wheelsIn(target_.cacheFolder), context_.task);
    }
    if (!work.resolution && !work.needs.requirements.empty() && !workload->awaitsPython &&
        request_.bundleFolder().isEmpty()) {
        workload->notes.push_back(
            {"packages-unchecked", Note::Level::Info,
             Text::tr(
                 "The versions of the other packages cannot be worked out yet. That is done during the install.")});
    }
    // A bundle holds no programs.
    const bool canAddPrograms = target_.kind == EnvironmentKind::Conda && request_.bundleFolder().isEmpty();
    addPrograms(*workload, canAddPrograms,
                target_.exists ? Environment{target_.prefix, target_.kind}.programFolders() : QStringList(), build.os,
                context_.catalog.projects);
    QSet<QString> installed;
    for (const Distribution& each : site_.all()) {
        installed << each.name;
    }
    std::ranges::copy(notesOfPackages(*workload, installed, build, context_), std::back_inserter(workload->notes));
    return workload;
}

Result<Workload> solveForNew(BuildChoice& choice, const Request& request, const Target& target,
                             WorkloadSolver::Purpose purpose, const Context& context) {
    WorkloadSolver solver(request, choice.facts, target, choice.basePython.value_or(BasePython()).executable, purpose,
                          context);
    if (const auto filter = solver.findBetterFit(choice.available)) {
        const auto other = choice.origin.findBuild(choice.facts, *filter, context);
        if (other && other->recommendation.build &&
            other->recommendation.build->computesOn == choice.build().computesOn) {
            const QString usual = choice.build().titleWithPython();
            choice.available = *other;
            choice.available.recommendation.notes.push_back(
                {"fitted-to-project", Note::Level::Info,
                 Text::tr("This build and Python are chosen because the other packages fit them better than %1.")
                     .arg(usual)});
        }
    }
    if (purpose == WorkloadSolver::Purpose::TorchAlone) {
        return Workload();
    }
    return solver.solve(choice.available);
}

} // namespace torchsetup
