#include "operations/workload/workload.h"

#include "base/credentials.h"
#include "base/try.h"
#include "operations/workload/companions.h"
#include "operations/workload/project_notes.h"
#include "packaging/wheel_name.h"
#include "sources/origin_pages.h"
#include "steps/project_steps.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// A conda environment brings its own runtime; any other Python relies on the system's.
bool lacksVcRuntime(const MachineProfile& machine, const Build& build, const Catalog& catalog) {
    const auto& system = machine.system;
    return build.os == Os::Windows && system &&
           (!system->vcRuntime ||
            (build.release >= catalog.vcRuntimeFromRelease && system->vcRuntime < catalog.vcRuntimeNeeded));
}

// Gives false when the user has turned it down.
bool guess(Workload& workload, const QString& name, const QString& place) {
    workload.project.guesses.insert(name, place);
    return !workload.turnedDown.contains(name);
}

void guessFromUses(Workload& workload, const Build& build, const ProjectFacts& facts) {
    Project& project = workload.project;
    for (const Use& use : project.source.uses) {
        const QString& name = use.rule.package;
        const bool isThere = project.names().contains(name) || project.programs.contains(name);
        if (isThere || !use.rule.torch.allows(build.release) || !guess(workload, name, use.place)) {
            continue;
        }
        if (facts.findProgram(name) != nullptr) {
            project.programs << name;
        } else {
            project.requirements.push_back({.name = name});
        }
    }
}

QDate firstDateWithWheels(const Version& python, const ProjectFacts& facts) {
    constexpr int monthsUntilWheels = 3;
    const auto later = facts.pythonDates.upper_bound(python.firstTwoParts());
    return later == facts.pythonDates.begin() ? QDate() : std::prev(later)->second.addMonths(monthsUntilWheels);
}

InstallRules rulesOf(const Project& project, bool isOffline) {
    InstallRules rules = project.rules;

    for (const FolderPackage& package : project.folders) {
        rules.provided.insert(package.name, package.version);
    }
    for (const QString& name : Project{.unavailable = project.unavailable}.names()) {
        rules.provided.insert(name, {});
    }
    rules.provided.removeIf([](const auto& entry) {
        return entry.key().isEmpty() || nameOfRequirement(entry.key()) != entry.key() ||
               torchPackages().contains(entry.key());
    });
    if (isOffline) {
        rules.extraIndexes = rules.extraIndexes.filter("file:");
        rules.pages = rules.pages.filter("file:");
        rules.onlyIndex =
            rules.onlyIndex && !rules.onlyIndex->startsWith("file:") ? std::optional(QString()) : rules.onlyIndex;
    }
    return rules;
}

// PyTorch's index has builds of these packages for its own torch, and a solver would take PyPI's newer ones.
void bindToTorchIndex(Workload& workload, const Build& build, const Context& context) {
    Project& project = workload.project;
    OriginPages pages(context.task);
    for (const QString& name : context.catalog.packages.tiedToTorch) {
        if (project.torchIndex.isEmpty() || !project.names().contains(name) || project.hasAddressFor(name) ||
            project.rules.ownIndexes.contains(name)) {
            continue;
        }
        const auto files = pages.filesOn(project.torchIndex, name);
        if (const auto wheel =
                files ? newestWheel(*files, name, project.rangeOf(name), build.os, build.python, build.glibc)
                      : std::nullopt) {
            project.constraints.push_back({.name = name, .url = wheel->address()});
            workload.packages.needs.fromMakers << name;
        }
    }
}

// The wheels that the user has given beside torch's. A solver would not know one that a browser has renamed.
std::vector<GivenWheel> givenWheelsOf(const Facts& facts, const Build& build) {
    std::vector<GivenWheel> given;
    for (const LocalFile& file : facts.files) {
        if (!file.isConda() && build.versionOf(file.project).isEmpty() && !torchPackages().contains(file.project)) {
            given.push_back({{.name = file.name, .localCopy = file.path},
                             {OriginKind::Address, QUrl::fromLocalFile(file.path).toString(QUrl::FullyEncoded)},
                             {file.project, file.version, file.needs}});
        }
    }
    return given;
}

Result<> addToolkit(Workload& workload, const Request& request, const Facts& facts, const Build& build, bool isConda,
                    const Context& context) {
    const auto compiled = std::ranges::find_if(
        workload.folders, [](const FolderPackage& each) { return each.needs.contains("toolkit"); });
    const QString needer = compiled != workload.folders.end() ? QDir(compiled->label).filePath("setup.py")
                                                              : workload.builtCompanions.value(0);
    const bool isGuessed = !needer.isEmpty() && build.computesOn == Accelerator::Kind::Cuda &&
                           !request.toolkit.isWanted() && request.bundleFolder().isEmpty();
    std::optional<ToolkitPlan> toolkit;
    if (request.toolkit.isWanted() || isGuessed) {
        const auto planned = planToolkit(build, isConda, request.toolkit, context);
        if (request.toolkit.isWanted()) {
            TRY(planned);
        }
        if (planned && (!isGuessed || guess(workload, toolkitGuess, needer))) {
            toolkit = *planned;
        }
    }
    if (!toolkit) {
        if (const auto other = noteOtherToolkit(facts.machine, build.accelerator)) {
            workload.notes.push_back(*other);
        }
        return {};
    }
    std::ranges::copy(toolkit->notes, std::back_inserter(workload.notes));
    workload.toolkit = *toolkit;
    workload.requirements.push_back({.name = "ninja"});
    workload.requirements.push_back({.name = "setuptools"});
    return {};
}

} // namespace

QStringList Workload::packagesNeeding(const QString& tool) const {
    QStringList names;
    for (const PlannedPackage& package : listed) {
        if (package.needs.contains(tool)) {
            names << package.name;
        }
    }
    return names;
}

Result<Workload> workloadFor(const Request& request, const Facts& facts, const Build& build, EnvironmentKind kind,
                             const Context& context) {
    const Catalog& catalog = context.catalog;
    const bool isConda = kind == EnvironmentKind::Conda;
    Workload workload{.folders = facts.project.folders,
                      .needsVcRuntime = !isConda && lacksVcRuntime(facts.machine, build, catalog),
                      .project = facts.project,
                      .companions = facts.companions,
                      .turnedDown = facts.turnedDown};
    const Project& project = workload.project;
    guessFromUses(workload, build, catalog.projects);
    fitCompanions(workload, facts, build, request.isOffline(), context);
    if (!request.isOffline()) {
        bindToTorchIndex(workload, build, context);
    }
    const auto fit =
        ProjectFit(project, workload.companions, facts.asOf, facts.machine, catalog, facts.filter).outcomeFor(build);
    workload.numpy = fit.numpy;
    workload.requirements = fit.requirements;
    Needs& needs = workload.packages.needs;
    needs.build = build;
    needs.constraints = fit.constraints;
    needs.wishes = project.wishes;
    needs.movedPins = fit.unpinned;
    needs.rules = rulesOf(project, request.isOffline());
    needs.sources = facts.sources;
    needs.limits = CompanionFit(facts.project, facts.companions, facts.machine, catalog, facts.filter.gpu)
                       .limitsOfOthers(catalog.companions, build);
    needs.asOf = facts.asOf;
    if (facts.asOf.isValid() && facts.choices.asOf.isEmpty()) {
        needs.notBefore = firstDateWithWheels(build.python, catalog.projects);
    }
    // A new Python may come with today's setuptools, which has lost much that old packages use.
    if (facts.asOf.isValid()) {
        needs.limits.push_back({.when = {"torch"}, .needs = {"setuptools"}, .adds = true});
    }
    needs.datesInstalled = !request.workload.asOf.isEmpty();
    needs.datesByPins = facts.asOf.isNull() && facts.choices.asOf.isEmpty() && !request.workload.projects.isEmpty();
    needs.loosePins = project.isExport ? project.names() : project.condaNames;
    needs.givenWheels = givenWheelsOf(facts, build);
    for (const Requirement& pin : fit.unpinned) {
        needs.rules.hashes.remove(pin.name);
    }
    std::ranges::copy_if(
        project.source.cythonModules, std::back_inserter(workload.cythonModules), [&](const CythonModule& each) {
            const auto buildsIt = [&](const FolderPackage& package) {
                return each.setupScript == package.folder + "/setup.py";
            };
            return !each.isBuiltFor(build.os, build.python) && std::ranges::none_of(project.folders, buildsIt);
        });
    std::vector<Note> ofProject = notesOfProject(workload, fit.notes, request.workload, catalog);
    if (fit.leavesTorchPin) {
        ofProject.insert(ofProject.begin(), noteOnTorchPin(facts, build, catalog));
    }
    workload.notes.insert(workload.notes.begin(), ofProject.begin(), ofProject.end());
    TRY(addToolkit(workload, request, facts, build, isConda, context));
    return workload;
}

std::optional<Project> projectToCheck(const Request& request, const Workload& workload) {
    return request.workload.projects.isEmpty() ? std::nullopt : std::optional(workload.project);
}

void addPrograms(Workload& workload, bool canAdd, const QStringList& inside, Os os, const ProjectFacts& facts) {
    Project& project = workload.project;
    const auto firstOf = [&](const QStringList& names) {
        const auto found = std::ranges::find_if(names, [&](const QString& name) {
            return std::ranges::count(workload.listed, name, &PlannedPackage::name) > 0;
        });
        return found == names.end() ? QString() : *found;
    };
    for (const Program& program : facts.programs) {
        const auto user = std::ranges::find_if(
            workload.listed, [&](const PlannedPackage& each) { return each.needs.contains(program.name); });
        const QString needer =
            user != workload.listed.end() ? user->name : firstOf(program.librariesNeededBy + program.neededBy);
        const bool isListed = project.programs.contains(program.name);
        const bool isInEnvironment = !(canAdd && workload.programSpecs.contains(program.name)) && !inside.isEmpty() &&
                                     !QStandardPaths::findExecutable(program.command, inside).isEmpty();
        const bool isOnPath = os == hostOs && !QStandardPaths::findExecutable(program.command).isEmpty();
        const bool mustBeInside = canAdd && ((isListed && !project.guesses.contains(program.name)) ||
                                             !firstOf(program.librariesNeededBy).isEmpty());
        if (isInEnvironment || (isOnPath && !mustBeInside)) {
            project.guesses.remove(program.name);
        } else if (!isListed && (needer.isEmpty() || !guess(workload, program.name, needer))) {
            continue;
        } else if (canAdd) {
            workload.programs << workload.programSpecs.value(program.name, program.name);
            workload.listed.push_back({.name = program.name, .from = PlannedPackage::From::Conda});
        } else {
            project.guesses.remove(program.name);
            workload.notes.push_back(programMissingNote(program.name));
        }
    }
}

} // namespace torchsetup
