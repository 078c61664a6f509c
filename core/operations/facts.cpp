#include "operations/facts.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/try.h"
#include "doctor/diagnosis.h"
#include "packages/file_match.h"
#include "project/read/entries.h"
#include "project/read/pasted_command.h"
#include "project/read/project_files.h"
#include "resolve/hardware.h"
#include "sources/dependency_preview.h"
#include "sources/fastest_sources.h"

namespace torchsetup {
namespace {

Result<Project> readProject(const WorkloadRequest& workload, bool withKernel, const PackageFacts& known) {
    Project project;
    if (!workload.project.isEmpty()) {
        TRY(addProjectFiles(project, known, tidyPath(workload.project)));
    }
    if (!workload.pastedCommand.isEmpty()) {
        TRY(addPastedCommands(project, known, workload.pastedCommand));
    }
    QStringList names = workload.packages;
    if (workload.starter) {
        names += known.starter;
    }
    if (withKernel) {
        names << "ipykernel";
    }
    for (const QString& name : std::as_const(names)) {
        TRY(addPackageNames(project, known, name));
    }
    project.indexes.removeDuplicates();
    project.leftOut.removeDuplicates();
    return project;
}

// On the fastest index that answers.
DependencyPreview previewOnIndexes(const Facts& facts, const Task& task) {
    const auto previewOn = [&](const QUrl& index) {
        return previewDependencies(facts.project.requirements, index, facts.machine.targetOs(), task);
    };
    DependencyPreview preview = previewOn({});
    if (preview.isComplete) {
        return preview;
    }
    for (const Mirror& index : rankIndexes(facts.sources.pypi, task)) {
        preview = previewOn(indexUrlOf(index));
        if (preview.isComplete) {
            break;
        }
    }
    return preview;
}

// Folders are checked file by file only when they are all that there is; beside an index they just save a download.
QStringList candidateFiles(const Request& request, const SourceList& sources) {
    if (!request.bundleFolder().isEmpty() || std::ranges::any_of(sources.torch, &Source::isUrl)) {
        return {};
    }
    QStringList files;
    for (const Source& source : sources.torch) {
        if (!source.address.isEmpty()) {
            files << packageFilesIn(source.address);
        }
    }
    return files;
}

void noteProject(const Project& project, const QStringList& indexes, std::vector<Note>& notes) {
    notes.insert(notes.end(), project.notes.begin(), project.notes.end());
    QStringList addresses;
    for (const QString& option : indexes) {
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
bool lacksVcRuntime(const MachineProfile& machine, const Build& build, const Catalog& catalog) {

    const auto& system = machine.system;
    return build.os == Os::Windows && system &&
           (!system->vcRuntime ||
            (build.release >= catalog.vcRuntimeFromRelease && system->vcRuntime < catalog.vcRuntimeNeeded));
}

} // namespace

std::vector<LocalFile> Facts::condaFiles() const {
    std::vector<LocalFile> conda = files;
    std::erase_if(conda, [](const LocalFile& file) { return !file.isConda(); });
    return conda;
}

Result<Facts> observe(const Request& request, const BuildInputs& inputs, const MachineProfile& machine,
                      const Context& context) {
    const Catalog& catalog = context.catalog;
    const auto sources = sourcesFor(inputs.sources, request.origin, catalog);
    TRY(sources);
    const auto project = readProject(inputs.workload, request.integrations.kernel, catalog.packages);
    TRY(project);
    Facts facts{machine, *sources, inputs.filter, *project};
    facts.preview = previewOnIndexes(facts, context.task);
    const auto match =
        matchFiles(machine, catalog, inputs.filter, inputs.sources.packageFiles(), candidateFiles(request, *sources));
    TRY(match);
    facts.filter = match->filter;
    facts.files = match->files;
    for (const LocalFile& file : facts.files) {
        if (!file.isConda() && !facts.filter.packages.contains(file.project)) {
            addRequirement(facts.project, catalog.packages, file.project + "==" + file.version);
        }
    }
    return facts;
}

Result<Workload> workloadFor(const Request& request, const Facts& facts, const Build& build, EnvironmentKind kind,
                             const Context& context) {
    const bool isConda = kind == EnvironmentKind::Conda;
    const auto fit = facts.fitWithin(facts.filter, context.catalog).outcomeFor(build);
    Workload workload{.numpy = fit.numpy,
                      .requirements = fit.requirements,
                      .indexes = request.isOffline() ? QStringList() : facts.project.indexes,
                      .needsVcRuntime = !isConda && lacksVcRuntime(facts.machine, build, context.catalog)};
    noteProject(facts.project, workload.indexes, workload.notes);
    for (Note note : fit.notes) {
        if (const KnownCause* cause = context.catalog.findCause(note.code)) {
            note.message += Text::tr(": ") + cause->message.text() + ' ' + cause->fix.text();
        }
        workload.notes.push_back(note);
    }
    if (!facts.preview.isComplete && request.bundleFolder().isEmpty()) {
        workload.notes.push_back(
            {"packages-unchecked", Note::Level::Info,
             Text::tr("No index could be asked yet whether the other packages have wheels for this Python.")});
    }
    if (!request.toolkit.isWanted()) {
        if (const auto other = noteOtherToolkit(facts.machine, build.accelerator)) {
            workload.notes.push_back(*other);
        }
        return workload;
    }
    const auto toolkit = planToolkit(build, isConda, request.toolkit, context);
    TRY(toolkit);
    workload.notes.insert(workload.notes.end(), toolkit->notes.begin(), toolkit->notes.end());
    workload.toolkit = *toolkit;
    workload.requirements << "ninja" << "setuptools";
    return workload;
}

bool isCpuByChoice(const TorchRequest& asked, const Build& build, const MachineProfile& machine,
                   const Catalog& catalog) {
    return asked.wantsCpu() || (build.computesOn == Accelerator::Kind::Cpu && hardwareOf(machine, catalog).wantsCuda());
}

} // namespace torchsetup
