#include "operations/workload/workload.h"

#include "base/credentials.h"
#include "base/try.h"
#include "download/http.h"
#include "operations/workload/companions.h"
#include "operations/workload/project_notes.h"
#include "packaging/wheel_name.h"
#include "sources/pip_index.h"
#include "sources/project_indexes.h"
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
bool guess(Project& project, const QString& name, const QString& place) {
    project.guesses.insert(name, place);
    return !project.turnedDown.contains(name);
}

void guessFromUses(Project& project, const Build& build, const ProjectFacts& facts) {
    for (const Use& use : project.source.uses) {
        const QString& name = use.rule.package;
        const bool isThere = project.names().contains(name) || project.programs.contains(name);
        if (isThere || !use.rule.torch.allows(build.release) || !guess(project, name, use.place)) {
            continue;
        }
        if (facts.findProgram(name) != nullptr) {
            project.programs << name;
        } else {
            project.requirements.push_back({.name = name});
        }
    }
}

InstallRules rulesOf(const Project& project, const QStringList& constraints, bool isOffline) {
    InstallRules rules = project.rules;
    rules.constraints = constraints;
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
        rules.options = rules.options.filter("=file:");
        rules.onlyIndex =
            rules.onlyIndex && !rules.onlyIndex->startsWith("file:") ? std::optional(QString()) : rules.onlyIndex;
    }
    return rules;
}

// uv stops at an index that does not answer, and old tutorials have left dead ones in many a pip.ini.
void addUsersExtraIndexes(Workload& workload, const Task& task) {
    for (const QString& typed : usersExtraPipIndexes()) {
        const QString address = withEncodedCredentials(typed);
        if (httpGet(QUrl(address), task, ByteRange{0, 1}).head.status != 0) {
            workload.rules.options << "--extra-index-url=" + address;
        } else {
            workload.notes.push_back(
                {"pip-index-unreachable", Note::Level::Info,
                 Text::tr("Your pip settings name the index %1, which does not answer and is left out.")
                     .arg(withoutCredentials(address))});
        }
    }
}

std::vector<PlannedPackage> listedPackages(const Workload& workload, const ProjectFacts& facts) {
    using enum PlannedPackage::From;
    std::vector<PlannedPackage> packages;
    QSet<QString> seen;
    for (const QString& text : QStringList{workload.numpy} + workload.requirements) {
        const Requirement listed = Requirement::parse(text).value_or(Requirement{.url = text});
        PlannedPackage package{listed.name.isEmpty() ? withoutCredentials(listed.url) : listed.name,
                               listed.range.pinned()};
        const bool hasWheel = workload.project.companions.atHand.contains(listed.name);
        if ((facts.sourceOnly.contains(listed.name) && !hasWheel) || isBuiltFromAddress(listed.url)) {
            package.from = Source;
            package.needs = facts.sourceOnly.value(listed.name) +
                            (listed.url.startsWith("git") ? QStringList{"git"} : QStringList());
        }
        if (!seen.contains(package.name)) {
            seen << package.name;
            packages.push_back(package);
        }
    }
    for (const FolderPackage& folder : workload.folders) {
        packages.push_back(
            {folder.name.isEmpty() ? normalisedProject(QFileInfo(folder.folder).fileName()) : folder.name,
             folder.version, Project, folder.needs});
    }
    return packages;
}

Result<> addToolkit(Workload& workload, const Request& request, const Facts& facts, const Build& build, bool isConda,
                    const Context& context) {
    const auto compiled = std::ranges::find_if(
        workload.folders, [](const FolderPackage& each) { return each.needs.contains("toolkit"); });
    const QString needer = compiled != workload.folders.end() ? QDir(compiled->label).filePath("setup.py")
                                                              : workload.builtCompanions.value(0);
    const bool isGuessed = !needer.isEmpty() && build.computesOn == Accelerator::Kind::Cuda &&
                           !request.toolkit.isWanted() && request.bundleFolder().isEmpty();
    const auto toolkit =
        request.toolkit.isWanted() || isGuessed ? planToolkit(build, isConda, request.toolkit, context) : cancelled();
    if (request.toolkit.isWanted()) {
        TRY(toolkit);
    } else if (!toolkit || !guess(workload.project, toolkitGuess, needer)) {
        if (const auto other = noteOtherToolkit(facts.machine, build.accelerator)) {
            workload.notes.push_back(*other);
        }
        return {};
    }
    std::ranges::copy(toolkit->notes, std::back_inserter(workload.notes));
    workload.toolkit = *toolkit;
    workload.requirements << "ninja" << "setuptools";
    return {};
}

} // namespace

QStringList Workload::packagesNeeding(const QString& tool) const {
    QStringList names;
    for (const PlannedPackage& package : packages) {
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
                      .project = facts.project};
    Project& project = workload.project;
    guessFromUses(project, build, catalog.projects);
    fitCompanions(workload, facts, build, request.isOffline(), context);
    bindToOwnIndexes(project, build, request.isOffline(), context);
    const auto fit = ProjectFit(project, facts.preview, facts.machine, catalog, facts.filter).outcomeFor(build);
    workload.numpy = fit.numpy;
    workload.requirements = fit.requirements;
    workload.rules = rulesOf(project, fit.constraints, request.isOffline());
    for (const QString& name : fit.unpinned) {
        workload.rules.hashes.remove(name);
    }
    const std::vector<Note> ofProject = notesOfProject(project, fit.notes, request.workload, catalog);
    workload.notes.insert(workload.notes.begin(), ofProject.begin(), ofProject.end());
    if (!workload.requirements.isEmpty() && !request.isOffline() && !workload.rules.onlyIndex) {
        addUsersExtraIndexes(workload, context.task);
    }
    TRY(addToolkit(workload, request, facts, build, isConda, context));
    workload.packages = listedPackages(workload, catalog.projects);
    return workload;
}

std::vector<Step> workloadSteps(const Workload& workload, const WheelRequest& wanted, const QStringList& lacking,
                                bool isOffline) {
    std::vector<Step> steps;
    if (!workload.programs.isEmpty()) {
        steps.push_back(installProgramsStep(workload.programs, wanted.sources, isOffline));
    }
    if (!workload.buildTools.isEmpty() && (!lacking.isEmpty() || !workload.folders.empty())) {
        steps.push_back(installBuildToolsStep(wanted, workload.buildTools));
    }
    if (!lacking.isEmpty()) {
        steps.push_back(installExtrasStep(wanted, lacking));
    }
    for (const FolderPackage& package : workload.folders) {
        steps.push_back(installFolderStep(package, wanted));
    }
    return steps;
}

std::optional<Project> projectToCheck(const Request& request, const Workload& workload) {
    return request.workload.projects.isEmpty() ? std::nullopt : std::optional(workload.project);
}

void addPrograms(Workload& workload, bool canAdd, const QStringList& inside, Os os, const ProjectFacts& facts) {
    Project& project = workload.project;
    const auto firstOf = [&](const QStringList& names) {
        const auto found = std::ranges::find_if(names, [&](const QString& name) {
            return std::ranges::count(workload.packages, name, &PlannedPackage::name) > 0;
        });
        return found == names.end() ? QString() : *found;
    };
    for (const Program& program : facts.programs) {
        const auto user = std::ranges::find_if(
            workload.packages, [&](const PlannedPackage& each) { return each.needs.contains(program.name); });
        const QString needer =
            user != workload.packages.end() ? user->name : firstOf(program.librariesNeededBy + program.neededBy);
        const bool isListed = project.programs.contains(program.name);
        const bool isInEnvironment = !(canAdd && workload.programSpecs.contains(program.name)) && !inside.isEmpty() &&
                                     !QStandardPaths::findExecutable(program.command, inside).isEmpty();
        const bool isOnPath = os == hostOs && !QStandardPaths::findExecutable(program.command).isEmpty();
        const bool mustBeInside = canAdd && ((isListed && !project.guesses.contains(program.name)) ||
                                             !firstOf(program.librariesNeededBy).isEmpty());
        if (isInEnvironment || (isOnPath && !mustBeInside)) {
            project.guesses.remove(program.name);
        } else if (!isListed && (needer.isEmpty() || !guess(project, program.name, needer))) {
            continue;
        } else if (canAdd) {
            workload.programs << workload.programSpecs.value(program.name, program.name);
            workload.packages.push_back({.name = program.name, .from = PlannedPackage::From::Conda});
        } else {
            project.guesses.remove(program.name);
            workload.notes.push_back(programMissingNote(program.name));
        }
    }
}

} // namespace torchsetup
