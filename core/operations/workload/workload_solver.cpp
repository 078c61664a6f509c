#include "operations/workload/workload_solver.h"

#include "base/codes.h"
#include "base/try.h"
#include "environment/cache/cache.h"
#include "environment/inventory/records.h"
#include "environment/python/base_python.h"
#include "operations/workload/builds.h"
#include "operations/workload/companions.h"
#include "operations/workload/other_builds.h"
#include "operations/workload/project_notes.h"
#include "packages/best_effort.h"
#include "packages/dependents.h"
#include "packaging/wheel_name.h"
#include "project/companion_fit.h"
#include "sources/pip_index.h"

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

// An embedded Python does, and then nothing would keep it from running a package's code.
bool ignoresPythonPath(const QString& prefix) {
    return !QDir(prefix).entryList({"*._pth"}).isEmpty();
}

bool isRefusal(const Result<ProjectSolution>& answer) {
    return !answer && answer.error().code == codes::toolFailed;
}

// Less is better.
std::tuple<bool, qsizetype, qsizetype> troubleOf(const Result<ProjectSolution>& answer) {
    const ProjectSolution solution = answer.value_or(ProjectSolution());
    return {!answer, std::ssize(solution.unmetOfTorch), solution.countCompiled()};
}

void noteDate(Workload& workload, const ProjectSolution& solution, const Build& build, const Catalog& catalog) {
    const QDate date = workload.project.asOf;
    QStringList newer;
    if (build.date > date) {
        newer << "torch " + build.release.text();
    }
    const auto& pythons = catalog.projects.pythonDates;
    if (const auto python = pythons.find(build.python.firstTwoParts());
        python == pythons.end() || python->second > date) {
        newer << "Python " + build.python.text();
    }
    for (const QString& name : solution.newer) {
        newer << name + ' ' + solution.find(name)->version;
    }
    const QString sentence = Text::tr("The versions are those of %1.").arg(date.toString(Qt::ISODate));
    workload.notes.push_back(
        {"as-of", Note::Level::Info,
         newer.isEmpty()
             ? sentence
             : sentence + ' ' +
                   Text::tr("These had to be newer, for this computer or for each other: %1").arg(someOf(newer))});
}

} // namespace

WorkloadSolver::WorkloadSolver(const Request& request, const Facts& facts, const Target& target,
                               const QString& basePython, const Context& context)
    : request_(request), facts_(facts), target_(target), context_(context) {
    if (target.exists) {
        installed_ = installedDistributions(sitePackagesIn(target.prefix).value(0));
    }
    const Project& project = facts.project;
    const bool hasWork = project.asOf.isValid() || !project.source.uses.empty() ||
                         !project.companions.moving.isEmpty() || !project.companions.broken.isEmpty() ||
                         std::ranges::any_of(project.requirements, [](const Requirement& each) {
                             return !torchPackages().contains(each.name);
                         });
    if (!hasWork || request.isOffline() || request.installer == InstallerKind::Pip || Uv::locate().isEmpty() ||
        (target.exists && ignoresPythonPath(target.prefix))) {
        return;
    }
    if (const auto python = anyPython(target, basePython, context.task)) {
        solver_.emplace(*python, target.exists, facts.sources, context);
    }
    lacksPython_ = !solver_;
}

// What lies at an address is left to the install, since fetching it may take git, and reading it may take its code.
ProjectQuery WorkloadSolver::queryFor(const Workload& workload, const Build& build,
                                      const std::vector<RemoteFile>& wheels) const {
    ProjectQuery query{build, wheels, {}, workload.rules, workload.project.asOf};
    query.limits = CompanionFit(facts_.project, facts_.machine, context_.catalog, facts_.filter.gpu)
                       .limitsOfOthers(context_.catalog.companions, build);
    for (const QString& text : workload.requirements) {
        const Requirement listed = Requirement::parse(text).value_or(Requirement{.url = text});
        if (!isBuiltFromAddress(listed.url)) {
            query.requirements << text;
        } else if (!listed.name.isEmpty()) {
            query.rules.provided.insert(listed.name, {});
        }
    }
    query.rules.constraints.removeIf([](const QString& text) { return isBuiltFromAddress(text.section(" @ ", 1)); });
    (workload.rules.onlyIndex ? query.rules.constraints : query.requirements).prepend(workload.numpy);
    return query;
}

std::optional<BuildFilter> WorkloadSolver::findBetterFit(const Build& build, const std::vector<RemoteFile>& wheels) {
    const auto answerFor = [&](const Build& each, const std::vector<RemoteFile>& known) {
        return workloadFor(request_, facts_, each, target_.kind, context_).and_then([&](const Workload& workload) {
            ProjectQuery query = queryFor(workload, each, known);
            // No build would mend a misspelt name.
            query.requirements.removeIf([&](const QString& text) {
                return workload.rules.options.isEmpty() && !workload.rules.onlyIndex &&
                       facts_.preview.absent.contains(nameOfRequirement(text));
            });
            return solver_->solve(query);
        });
    };
    if (!solver_) {
        return std::nullopt;
    }
    const auto first = answerFor(build, wheels);
    auto least = troubleOf(first);
    const auto isSettled = [&] { return least == troubleOf(ProjectSolution()) || context_.task.isCancelled(); };
    if (isSettled() || (!first && !isRefusal(first))) {
        return std::nullopt;
    }
    std::optional<BuildFilter> best;
    for (const BuildFilter& filter : otherFilters(facts_, build, first, context_.catalog)) {
        const auto other =
            resolve(facts_.machine, context_.catalog, facts_.fitWithin(filter, context_.catalog).preferred()).build;
        // PyPI's form of the same release has the same needs.
        const bool isOnPypi = localTag(build.versionOf("torch")).isEmpty();
        if (other && countCompanionWheels(facts_, *other, context_.catalog) <
                         countCompanionWheels(facts_, build, context_.catalog)) {
            continue;
        }
        if (const auto trouble = other ? troubleOf(answerFor(isOnPypi ? other->asOnPypi() : *other, {})) : least;
            trouble < least) {
            least = trouble;
            best = filter;
        }
        if (isSettled() || (best && filter.releases)) {
            break;
        }
    }
    return best;
}

// Whatever is refused is named, and stays in the workload: the install asks the other indexes too.
Result<ProjectSolution> WorkloadSolver::solveAsFarAsPossible(Workload& workload, ProjectQuery& query) {
    const auto solveFor = [&](const QStringList& requirements) {
        ProjectQuery part = query;
        part.requirements = requirements;
        return solver_->solve(part);
    };
    if (const auto whole = solveFor(query.requirements); !isRefusal(whole)) {
        return whole;
    }
    const auto least = solveFor({});
    if (!least) {
        return least;
    }
    const auto refused = findRefused(
        query.requirements, [&](const QStringList& part) { return solveFor(part).map([](const ProjectSolution&) {}); });
    TRY(refused);
    for (const FailedPackage& package : *refused) {
        query.requirements.removeAll(package.requirement);
    }
    QStringList unpinned;
    for (const FailedPackage& package : *refused) {
        const QString name = nameOfRequirement(package.requirement);
        // conda has versions and builds that PyPI lacks, and an export may be of another Python or system.
        const bool mayGiveWay = workload.project.isExport || workload.project.condaNames.contains(name);
        if (mayGiveWay && solveFor(query.requirements + QStringList{name})) {
            query.requirements << name;
            unpinned << package.requirement;
            workload.numpy = name == "numpy" ? "numpy" + query.build.numpyBound : workload.numpy;
            std::ranges::replace(workload.requirements, package.requirement, name);
        } else {
            workload.notes.push_back(refusalNote(package, context_.catalog.projects));
        }
    }
    if (!unpinned.isEmpty()) {
        workload.notes.push_back(
            {"pins-moved", Note::Level::Warning,
             Text::tr("With this build and Python, these pins of the project are not kept: %1").arg(someOf(unpinned))});
    }
    if (!usersPipIndex().isEmpty() && !request_.sources.torch.isEmpty() && std::ssize(*refused) > unpinned.size() &&
        std::ranges::count(facts_.sources.pypi, usersIndexName, &Source::name) == 0) {
        workload.notes.push_back(
            {"pip-settings-ignored",
             Note::Level::Info,
             Text::tr("The index in your pip settings was not asked, since you chose another source."),
             {{Text::tr("Use that index."), "pypi-index", usersIndexName}}});
    }
    return solveFor(query.requirements);
}

// Those that would break are asked for too.
Result<ProjectSolution> WorkloadSolver::keepInstalledWorking(Workload& workload, ProjectQuery& query,
                                                             const ProjectSolution& solution) {
    ProjectSolution best = solution;
    QStringList tried;
    for (bool isChanged = true; std::exchange(isChanged, false);) {
        for (const QString& name : brokenBy(best, installed_, query.build).keys()) {
            const bool isFromIndex = std::ranges::find(installed_, name, &Distribution::name)->builtFrom().isEmpty();
            ProjectQuery wider = query;
            wider.requirements << (isFromIndex ? name
                                               : name + "==" +
                                                     std::ranges::find(installed_, name, &Distribution::name)->version);
            if (const auto answer = tried.contains(name) ? cancelled() : solver_->solve(wider)) {
                workload.requirements << wider.requirements.last();
                query = wider;
                best = *answer;
                isChanged = true;
            }
            tried << name;
        }
    }
    if (const QStringList broken = brokenBy(best, installed_, query.build).values(); !broken.isEmpty()) {
        workload.notes.push_back(
            {"breaks-installed", Note::Level::Warning,
             Text::tr("This would break packages that are installed. A new environment would keep them working.") +
                 ' ' + broken.join(' ')});
    }
    QStringList replaced;
    for (const Distribution& each : installed_) {
        if (const PlannedPackage* coming = best.find(each.name); coming != nullptr && coming->version != each.version) {
            replaced << each.name + ' ' + each.version + " -> " + coming->version;
        }
    }
    if (!replaced.isEmpty()) {
        workload.notes.push_back({"replaces-installed", Note::Level::Warning,
                                  Text::tr("These installed packages will be replaced: %1").arg(replaced.join(", "))});
    }
    return best;
}

// Two packages that provide one module, as for cv2, overwrite each other.
bool WorkloadSolver::dropProvidedGuesses(Workload& workload, const QSet<QString>& present) const {
    bool isDropped = false;
    for (const Import& import : workload.project.source.imports) {
        const QStringList providers = context_.catalog.projects.packagesOf(import.module);
        if (std::ranges::any_of(providers.mid(1), [&](const QString& name) { return present.contains(name); }) &&
            workload.project.guesses.remove(providers.first()) > 0) {
            workload.requirements.removeAll(providers.first());
            std::erase_if(workload.project.requirements,
                          [&](const Requirement& each) { return each.name == providers.first(); });
            std::erase_if(workload.packages,
                          [&](const PlannedPackage& each) { return each.name == providers.first(); });
            isDropped = true;
        }
    }
    return isDropped;
}

void WorkloadSolver::take(Workload& workload, const ProjectSolution& solution, const Build& build) const {
    const bool isDated = workload.project.asOf.isValid();
    std::erase_if(workload.packages, [&](const PlannedPackage& each) {
        return each.from == PlannedPackage::From::Index || solution.find(each.name) != nullptr;
    });
    workload.packages.insert(workload.packages.begin(), solution.packages.begin(), solution.packages.end());
    workload.requirements += solution.additions;
    workload.rules.planned = solution.limits;
    for (const PlannedPackage& package : solution.packages) {
        const QString pin = package.name + "==" + package.version;
        workload.changes << pin;
        // What comes with Python or with conda's torch is not replaced for the sake of the plan.
        const bool comesAnyway = package.name.contains(context_.catalog.packages.comesWithTorch) ||
                                 package.name == "setuptools" || package.name == "packaging" || request_.isViaConda();
        if (!package.version.isEmpty() &&
            (!comesAnyway || (isDated && !package.name.contains(context_.catalog.packages.comesWithTorch)))) {
            workload.rules.planned << pin;
        }
    }
    for (const UndeclaredLimit& limit : solution.unmetOfTorch) {
        if (limit.isOfRemoval) {
            continue; // notesOfPackages names the removal
        }
        workload.notes.push_back({"limit-unmet", Note::Level::Warning,
                                  Text::tr("%1 is known to need %2, so it may not work with this PyTorch.")
                                      .arg(limit.when.name, limit.needs.text())});
    }
    if (isDated && solver_->knowsDates()) {
        noteDate(workload, solution, build, context_.catalog);
    }
}

Result<> WorkloadSolver::solveInto(Workload& workload, const Build& build, const std::vector<RemoteFile>& wheels) {
    const Workload unsolved = workload;
    ProjectQuery query = queryFor(workload, build, wheels);
    auto solution = solveAsFarAsPossible(workload, query);
    TRY(solution);
    QSet<QString> coming;
    for (const PlannedPackage& package : solution->packages) {
        coming << package.name;
    }
    if (Workload fewer = unsolved; dropProvidedGuesses(fewer, coming)) {
        workload = fewer;
        return solveInto(workload, build, wheels);
    }
    if (target_.exists) {
        solution = keepInstalledWorking(workload, query, *solution);
        TRY(solution);
    }
    take(workload, *solution, build);
    return {};
}

Result<Workload> WorkloadSolver::solve(const Build& build, const std::vector<RemoteFile>& wheels,
                                       const QStringList& more) {
    auto workload = workloadFor(request_, facts_, build, target_.kind, context_);
    TRY(workload);
    workload->requirements += more;
    QSet<QString> installed;
    for (const Distribution& each : installed_) {
        installed << each.name;
    }
    dropProvidedGuesses(*workload, installed);
    const Result<> solved = solver_ ? solveInto(*workload, build, wheels) : fail("packages-unchecked", {}, {});
    if (context_.task.isCancelled()) {
        return cancelled();
    }
    if (solved && solver_->indexNote()) {
        workload->notes.push_back(*solver_->indexNote());
    }
    if (!solved) {
        workload->rules.planned = needsOfInstalled(installed_, workload->project, build);
    }
    const bool isDated = facts_.project.asOf.isValid();
    workload->awaitsPython =
        lacksPython_ && (isDated || !request_.workload.projects.isEmpty() || facts_.project.isExport);
    if (!solved && (solver_ || !facts_.preview.isComplete) && request_.bundleFolder().isEmpty()) {
        context_.task.log(solved.error().detail);
        workload->notes.push_back(
            {"packages-unchecked", Note::Level::Info,
             Text::tr("No index could be asked yet whether the other packages have wheels for this Python.")});
    }
    if (isDated && !workload->awaitsPython && !(solved && solver_->knowsDates())) {
        workload->notes.push_back({"as-of-unheeded", Note::Level::Warning,
                                   Text::tr("Only PyTorch and Python are chosen by the date. For the other packages, "
                                            "that takes uv and an index that tells their dates.")});
    }
    for (PlannedPackage& package : workload->packages) {
        package.from = workload->wheelOrigins.value(package.name, package.from);
    }
    // A bundle holds no programs.
    const bool canAddPrograms = target_.kind == EnvironmentKind::Conda && request_.bundleFolder().isEmpty();
    addPrograms(*workload, canAddPrograms,
                target_.exists ? Environment{target_.prefix, target_.kind}.programFolders() : QStringList(), build.os,
                context_.catalog.projects);
    planBuilds(*workload, request_, facts_, build, context_);
    std::ranges::copy(notesOfPackages(*workload, installed, build, context_), std::back_inserter(workload->notes));
    return workload;
}

Result<Workload> solveForNew(BuildChoice& choice, const Request& request, const Target& target,
                             const Context& context) {
    WorkloadSolver solver(request, choice.facts, target, choice.basePython.value_or(BasePython()).executable, context);
    if (const auto filter = solver.findBetterFit(choice.build(), choice.available.wheels)) {
        const auto other = choice.origin->findBuild(choice.facts, *filter, context);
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
    return solver.solve(choice.build(), choice.available.wheels);
}

} // namespace torchsetup
