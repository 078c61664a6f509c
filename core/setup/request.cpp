#include "setup/request.h"

#include "base/credentials.h"
#include "bundle/file_match.h"
#include "catalog/packages.h"
#include "doctor/diagnosis.h"
#include "project/entries.h"
#include "project/pasted_command.h"
#include "project/project_files.h"
#include "setup/fastest_sources.h"
#include "setup/locations.h"
#include "sources/package_survey.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

Result<Project> readProject(const Wishes& wishes) {
    Project project;
    Result<> read = wishes.project.isEmpty() ? Result<>() : addProjectFiles(project, tidyPath(wishes.project));
    if (!wishes.pastedCommand.isEmpty()) {
        read = read.and_then([&] { return addPastedCommands(project, wishes.pastedCommand); });
    }
    QStringList names = wishes.with + (wishes.starter ? packageFacts().starter : QStringList());
    if (wishes.kernel) {
        names << "ipykernel";
    }
    for (const QString& name : std::as_const(names)) {
        read = read.and_then([&] { return addPackageNames(project, name); });
    }
    project.indexes.removeDuplicates();
    project.leftOut.removeDuplicates();
    return read.map([&] { return project; });
}

// Folders are checked file by file only when they are all that there is; beside an index they just save a download.
QStringList candidateFiles(const Wishes& wishes, const SourceList& sources) {
    QStringList files;
    if (wishes.bundle.isEmpty() &&
        std::ranges::none_of(sources.torch, [](const Source& source) { return source.isUrl() || source.isPypi(); })) {
        for (const Source& source : sources.torch) {
            files << (source.address.isEmpty() ? QStringList() : packageFilesIn(source.address));
        }
    }
    return files;
}

Result<> takeFiles(Request& request) {
    const QStringList candidates = candidateFiles(request.wishes, request.sources);
    if (request.wishes.files.isEmpty() && candidates.isEmpty()) {
        return {};
    }
    return matchFiles(request.machine, shippedCatalog(), request.wishes, candidates).map([&](const FileMatch& match) {
        request.wishes = match.wishes;
        for (const LocalFile& file : match.files) {
            if (file.isConda()) {
                request.condaFiles.push_back(file);
            } else if (!match.wishes.packages.contains(file.project)) {
                addRequirement(request.project, file.project + "==" + file.version);
            }
        }
    });
}

void noteProject(const Request& request, std::vector<Note>& notes) {
    const Project& project = request.project;
    notes.insert(notes.end(), project.notes.begin(), project.notes.end());
    QStringList addresses;
    for (const QString& option : request.wishes.offline ? QStringList() : project.indexes) {
        addresses << option.section('=', 1);
    }
    for (const Requirement& requirement : project.requirements) {
        addresses << requirement.url;
    }
    addresses.removeAll(QString());
    if (!addresses.isEmpty()) {
        notes.push_back({"project-index", Note::Level::Warning,
                         Text::tr("Packages will also be taken from these addresses, which the project names. Go on "
                                  "only if you trust them: %1")
                             .arg(withoutCredentials(addresses.join("  ")))});
    }
    if (!project.leftOut.isEmpty()) {
        constexpr qsizetype mostNames = 12;
        notes.push_back({"left-out", Note::Level::Info,
                         Text::tr("Left out, since they come with Python or torch, or are not for pip: %1")
                             .arg(project.leftOut.mid(0, mostNames).join(", ") +
                                  (project.leftOut.size() > mostNames ? ", ..." : ""))});
    }
}

// A conda environment brings its own runtime; any other Python relies on the system's.
bool lacksVcRuntime(const MachineProfile& machine, const Build& build) {
    const Catalog& catalog = shippedCatalog();
    const auto& system = machine.system;
    return build.os == Os::Windows && system &&
           (!system->vcRuntime ||
            (build.release >= catalog.vcRuntimeFromRelease && system->vcRuntime < catalog.vcRuntimeNeeded));
}

} // namespace

Result<Request> readRequest(const MachineProfile& machine, const Wishes& wishes, const SourceList& sources,
                            const QString& python, const Task& task) {
    const auto project = readProject(wishes);
    if (!project) {
        return failureOf(project);
    }
    Request request{machine, wishes, sources, python, *project};
    const auto isSurveyed = [&](const QUrl& index) {
        request.survey = surveyPackages(project->requirements, index, machine.targetOs(), task);
        return request.survey.isComplete;
    };
    if (!isSurveyed({})) {
        std::ignore = std::ranges::any_of(rankIndexes(sources.pypi, python, task),
                                          [&](const Mirror& index) { return isSurveyed(indexUrlOf(index)); });
    }
    return takeFiles(request).map([&] { return request; });
}

Wishes Request::pinnedWishes() const {
    return ProjectFit(project, survey, machine, shippedCatalog(), wishes).pinned();
}

Result<Selection> Request::select(const Wishes& attempt, const Task& task) const {
    const auto selectWithin = [&](const Wishes& each) {
        return selectBuild(machine, each, sources.torch, python, task);
    };
    if (project.isEmpty()) {
        return selectWithin(attempt);
    }
    const ProjectFit fit(project, survey, machine, shippedCatalog(), attempt);
    if (fit.pinned().releases && !fit.pinned().torch && !advise(machine, shippedCatalog(), fit.pinned()).build) {
        return Selection{fit.explainConflict()};
    }
    const auto preferred = selectWithin(fit.preferred());
    return preferred && !preferred->advice.build ? selectWithin(fit.pinned()) : preferred;
}

Result<Additions> Request::additionsFor(const Build& build, bool isCondaEnvironment, std::vector<Note>& notes,
                                        const Task& task) const {
    const auto outcome = ProjectFit(project, survey, machine, shippedCatalog(), wishes).outcomeFor(build);
    Additions additions{.numpy = outcome.numpy,
                        .requirements = outcome.requirements,
                        .indexes = wishes.offline ? QStringList() : project.indexes,
                        .vcRuntime = !isCondaEnvironment && lacksVcRuntime(machine, build),
                        .guard = build.device != "cpu",
                        .mirrors = wishes.keepMirrors,
                        .kernel = wishes.kernel,
                        .audience = wishes.allUsers ? Audience::Everyone : Audience::ThisUser};
    noteProject(*this, notes);
    for (Note note : outcome.notes) {
        if (allCauseCodes().contains(note.code)) {
            const Cause cause = causeWithCode(note.code);
            note.message += Text::tr(": ") + cause.message + ' ' + cause.fix;
        }
        notes.push_back(note);
    }
    if (!survey.isComplete && wishes.bundle.isEmpty()) {
        notes.push_back(
            {"packages-unchecked", Note::Level::Info,
             Text::tr("No index could be asked yet whether the other packages have wheels for this Python.")});
    }
    if (!wishes.wantsToolkit()) {
        if (const auto other = noteOtherToolkit(machine, build.variant)) {
            notes.push_back(*other);
        }
        return additions;
    }
    return planToolkit(build, isCondaEnvironment, wishes, task).map([&](const ToolkitPlan& toolkit) {
        notes.insert(notes.end(), toolkit.notes.begin(), toolkit.notes.end());
        additions.toolkit = toolkit;
        additions.requirements << "ninja" << "setuptools";
        return additions;
    });
}

Wishes withTidyPaths(Wishes wishes) {
    for (const QString& file : std::exchange(wishes.files, {})) {
        (QFileInfo(tidyPath(file)).isDir() ? wishes.torchSources : wishes.files) << tidyPath(file);
    }
    for (QString* path : {&wishes.bundle, &wishes.cudnnFile}) {
        *path = path->isEmpty() ? QString() : tidyPath(*path);
    }
    wishes.installDriver = wishes.installDriver || !wishes.driverFile.isEmpty();
    if (!wishes.bundle.isEmpty()) {
        wishes.offline = true;
        wishes.environmentKind = wishes.environmentKind.value_or(wishes.basePython.isEmpty() ? EnvironmentKind::Conda
                                                                                             : EnvironmentKind::Venv);
    }
    return wishes;
}

} // namespace torchsetup
