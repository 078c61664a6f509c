#include "operations/proposal.h"

#include "base/credentials.h"
#include "operations/environment/manual_commands.h"

namespace torchsetup {

QStringList Proposal::links() const {
    QStringList all;
    for (const RemoteFile& wheel : available.files()) {
        if (!wheel.mirrors.empty() && wheel.localCopy.isEmpty()) {
            all << withoutCredentials(wheel.mirrors.front().url.toString(QUrl::FullyEncoded));
        }
    }
    return all;
}

void describeWorkload(Proposal& proposal, const Workload& workload, const Build& build,
                      PlannedPackage::From torchFrom) {
    for (const QString& name : build.packageNames()) {
        const auto isIts = [&](const RemoteFile& wheel) {
            return normalisedProject(wheel.name.section('-', 0, 0)) == name;
        };
        if (!proposal.target.exists || std::ranges::any_of(proposal.available.wheels, isIts)) {
            proposal.packages.push_back({name, build.versionOf(name), torchFrom});
        }
    }
    std::ranges::copy(workload.packages, std::back_inserter(proposal.packages));
    QStringList words;
    for (const QString& text : proposal.requirements) {
        words << shellWord(withoutCredentials(text), build.os);
    }
    if (!workload.requirements.isEmpty() && !words.isEmpty()) {
        proposal.manualCommands << "pip install " + words.join(' ');
    }
    for (const FolderPackage& package : workload.folders) {
        proposal.manualCommands << QString("pip install --no-deps --no-build-isolation ") +
                                       (package.isEditable ? "-e " : "") +
                                       shellWord(nativePath(package.folder), build.os);
    }
    proposal.project = workload.project;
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
    return {.obstacle = failureOf(available.recommendation.build),
            .notes = available.recommendation.notes,
            .target = target,
            .available = available};
}

} // namespace torchsetup
