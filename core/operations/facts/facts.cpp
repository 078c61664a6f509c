#include "operations/facts/facts.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/try.h"
#include "doctor/diagnosis.h"
#include "operations/workload/companions.h"
#include "packages/file_match.h"
#include "project/read/entries.h"
#include "project/read_project.h"
#include "resolve/hardware.h"
#include "sources/dependency_preview.h"
#include "sources/fastest_sources.h"
#include "sources/makers_pages.h"

namespace torchsetup {
namespace {

// On the fastest index that answers.
DependencyPreview previewOnIndexes(const Facts& facts, const Task& task) {
    // A private package must not be judged by its public namesake, nor an old one by its newest version.
    std::vector<Requirement> publicOnes = facts.project.requirements;
    std::erase_if(publicOnes, [&](const Requirement& each) {
        return facts.project.rules.onlyIndex || facts.project.ownIndexes.contains(each.name) ||
               (facts.project.asOf.isValid() && each.range.pinned().isEmpty());
    });
    const auto previewOn = [&](const QUrl& index) {
        return previewDependencies(publicOnes, index, facts.machine.targetOs(), task);
    };
    DependencyPreview preview = previewOn({});
    if (preview.isComplete) {
        return preview;
    }
    for (const Mirror& index : indexesToAsk(facts.sources.pypi, task)) {
        preview = previewOn(indexUrlOf(index));
        if (preview.isComplete) {
            break;
        }
    }
    return preview;
}

bool anyTellsDates(const std::vector<Source>& indexes, const Task& task) {
    QList<QUrl> addresses;
    for (const Source& index : indexes) {
        addresses << QUrl(index.address);
    }
    return !fastestToTellDates(addresses, task).isEmpty();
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
    WorkloadRequest workload = inputs.workload;
    if (request.integrations.kernel) {
        workload.packages << "ipykernel";
    }
    const auto project = readProject(workload, machine.targetOs(), context);
    TRY(project);
    Facts facts{machine, *sources, inputs.filter, *project};
    // Only where all of it can be done: an old torch with today's other packages would work no better.
    if (const QDate date = project->source.dateToGoBackTo();
        date.isValid() && workload.asOf.isEmpty() && !inputs.isExisting && request.installer == InstallerKind::Uv &&
        anyTellsDates(sources->pypi, context.task)) {
        facts.project.asOf = date;
    }
    facts.preview = previewOnIndexes(facts, context.task);
    const auto match =
        matchFiles(machine, catalog, inputs.filter, inputs.sources.packageFiles(), candidateFiles(request, *sources));
    TRY(match);
    facts.filter = match->filter;
    facts.files = match->files;
    for (const LocalFile& file : facts.files) {
        if (!file.isConda() && !facts.filter.packages.contains(file.project)) {
            addRequirement(facts.project, {catalog, machine.targetOs()}, file.project + "==" + file.version);
        }
    }
    for (const Source& source : sources->torch) {
        for (const WheelLink& link : source.wheels) {
            facts.project.companions.atHand << link.wheel.project;
        }
    }
    facts.project.companions.isTorchFromPypi =
        !sources->torch.empty() && std::ranges::all_of(sources->torch, &Source::isDefaultIndex);
    noteInstalled(facts.project.companions, inputs.installed, catalog);
    if (!request.isOffline() && !inputs.isExisting) {
        readPagesOfLikelyBuilds(facts, facts.filter, context);
    }
    return facts;
}

void readPagesOfLikelyBuilds(Facts& facts, const BuildFilter& filter, const Context& context) {
    if (CompanionFit(facts.project, facts.machine, context.catalog, filter.gpu).wanted().empty()) {
        return;
    }
    MakersPages pages(facts.sources, facts.machine, filter.gpu, context);
    const auto likely = [&] {
        return resolve(facts.machine, context.catalog, facts.fitWithin(filter, context.catalog).preferred()).build;
    };
    for (auto build = likely(); build; build = likely()) {
        if (facts.project.companions.isTorchFromPypi) {
            build->accelerator = build->pypiAccelerator;
        }
        if (!pages.readFor(facts.project, *build)) {
            return;
        }
    }
}

bool isCpuByChoice(const TorchRequest& asked, const Build& build, const MachineProfile& machine,
                   const Catalog& catalog) {
    return asked.wantsCpu() || (build.computesOn == Accelerator::Kind::Cpu && hardwareOf(machine, catalog).wantsGpu());
}

std::vector<Note> warningsBeforeDownload(const MachineProfile& machine, const Catalog& catalog) {
    if (!machine.system || !machine.system->hasSmartAppControl) {
        return {};
    }
    return {
        {"smart-app-control",
         Note::Level::Warning,
         Text::tr("Smart App Control is on. It often blocks PyTorch's files, which are not signed, and PyTorch then "
                  "cannot start."),
         {{causeWithCode(catalog, codes::appControlBlocked).fix}}}};
}

} // namespace torchsetup
