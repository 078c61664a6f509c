#include "operations/proposal.h"

#include "base/credentials.h"
#include "operations/environment/manual_commands.h"

namespace torchsetup {

std::vector<StepInfo> Proposal::steps() const {
    if (remoteView) {
        return remoteView->steps;
    }
    return plan ? plan->shownSteps() : std::vector<StepInfo>();
}

PlanView Proposal::view() const {
    if (remoteView) {
        return *remoteView;
    }
    PlanView view{.reason = available.recommendation.reason,
                  .prefix = nativePath(target.prefix),
                  .steps = steps(),
                  .packages = packages,
                  .notes = notes,
                  .manualCommands = manualCommands,
                  .downloadBytes = downloadBytes,
                  .diskBytes = diskBytes,
                  .freedBytes = freedBytes,
                  .removesEnvironment = removesEnvironment,
                  .isProvisional = isProvisional,
                  .projectFolder = nativePath(projectFolder),
                  .entryPoints = project.source.entryPoints,
                  .asOf = asOf,
                  .models = models,
                  .byHand = project.source.byHand,
                  .freeBytes = freeBytes};
    if (build() && !build()->packages.empty()) {
        view.title = build()->titleWithPython();
        view.isOnCpu = build()->computesOn == Accelerator::Kind::Cpu;
        view.gpu = view.isOnCpu ? QString() : gpu;
    }
    if (!canStart) {
        view.obstacle = canStart.error();
    }
    for (const RemoteFile& wheel : available.files()) {
        if (!wheel.mirrors.empty() && wheel.localCopy.isEmpty()) {
            view.links << withoutCredentials(wheel.mirrors.front().url.toString(QUrl::FullyEncoded));
        }
    }
    return view;
}

void describeWorkload(Proposal& proposal, const Workload& workload, const Build& build,
                      PlannedPackage::From torchFrom) {
    for (const RemoteFile& file : proposal.available.wheels) {
        const WheelName wheel = WheelName::parse(file.name).value();
        PackageOrigin origin{OriginKind::Public, QUrl::fromLocalFile(file.localCopy).toString(QUrl::FullyEncoded)};
        if (file.localCopy.isEmpty() && !file.mirrors.empty()) {
            origin.address = file.mirrors.front().url.resolved(QUrl(".")).toString(QUrl::FullyEncoded);
        }
        proposal.packages.push_back({.name = wheel.project, .version = wheel.version, .origin = origin.shown()});
    }
    if (proposal.available.wheels.empty() && !proposal.target.exists) {
        for (const QString& name : build.packageNames()) {
            proposal.packages.push_back({name, build.versionOf(name), torchFrom});
        }
    }
    std::ranges::copy_if(workload.listed, std::back_inserter(proposal.packages), [&](const PlannedPackage& each) {
        return each.from == PlannedPackage::From::Conda ||
               std::ranges::count(proposal.packages, each.name, &PlannedPackage::name) == 0;
    });
    QStringList words;
    for (const QString& text : proposal.requirements) {
        words << shellWord(withoutCredentials(text), build.os);
    }
    if (!workload.requirements.empty() && !words.isEmpty()) {
        proposal.manualCommands << "pip install " + words.join(' ');
    }
    for (const FolderPackage& package : workload.folders) {
        proposal.manualCommands << QString("pip install --no-deps --no-build-isolation ") +
                                       (package.isEditable ? "-e " : "") +
                                       shellWord(nativePath(package.folder), build.os);
    }
    proposal.project = workload.project;
    proposal.asOf = workload.packages.needs.asOf;
    proposal.isProvisional = workload.awaitsPython;
}

std::optional<qint64> sizeOf(const std::vector<RemoteFile>& files) {
    qint64 bytes = 0;
    for (const RemoteFile& file : files) {
        if (!file.size) {
            return std::nullopt;
        }
        bytes += *file.size;
    }
    return files.empty() ? std::nullopt : std::optional(bytes);
}

AvailableBuild blocked(AvailableBuild available, const Error& error) {
    Recommendation& recommendation = available.recommendation;
    recommendation.build = Failed(error);
    std::erase_if(recommendation.notes, [](const Note& note) { return note.level == Note::Level::Blocker; });
    recommendation.notes.push_back(blockerOf(error));
    return available;
}

Proposal proposeWithoutBuild(const AvailableBuild& available, const Target& target) {
    return {.canStart = failureOf(available.recommendation.build),
            .notes = available.recommendation.notes,
            .target = target,
            .available = available};
}

} // namespace torchsetup
