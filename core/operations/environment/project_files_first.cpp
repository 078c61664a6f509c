#include "operations/environment/project_files_first.h"

namespace torchsetup {
namespace {

Step placementStep(const Placement& placement) {
    return {.info = {"place-project", Text::tr("Put the project's files into %1").arg(nativePath(placement.folder))},
            .phase = Phase::System,
            .run = [placement](RunState&, const Task&) { return placement.carryOut(); }};
}

// The scripts that the user runs may well do without it.
Step submoduleStep(const QString& folder, const Submodule& submodule) {
    const auto run = [folder, submodule](RunState&, const Task& task) {
        return fetchSubmodule(folder, submodule, task).map_error([&](Error error) {
            error.message =
                Text::tr("The submodule %1 could not be downloaded.").arg(submodule.path) + Text::gap() + error.message;
            return error;
        });
    };
    const QString summary = submodule.address
                                ? Text::tr("Fetch the submodule %1 from %2")
                                      .arg(submodule.path, submodule.address->url.toString(QUrl::RemoveUserInfo))
                                : Text::tr("Fetch the submodule %1").arg(submodule.path);
    return {.info = {"submodule-" + submodule.path, summary},
            .phase = Phase::System,
            .run = run,
            .onFailure = OnFailure::Warn,
            .isTriedOnce = true};
}

void nameLastingFolder(Proposal& proposal, Plan& plan, const Placement& placement) {
    const auto rename = [&](QString& text) {
        text.replace(QUrl::fromLocalFile(placement.preview()).toString(QUrl::FullyEncoded),
                     QUrl::fromLocalFile(placement.folder).toString(QUrl::FullyEncoded));
        text.replace(placement.preview(), placement.folder)
            .replace(nativePath(placement.preview()), nativePath(placement.folder));
    };
    std::ranges::for_each(proposal.manualCommands, rename);
    std::ranges::for_each(proposal.requirements, rename);
    std::ranges::for_each(proposal.notes, rename, &Note::message);
    std::ranges::for_each(proposal.available.recommendation.notes, rename, &Note::message);
    std::ranges::for_each(proposal.packages, rename, &PlannedPackage::origin);
    for (Step& step : plan.steps) {
        rename(step.info.summary);
    }
}

} // namespace

Proposal withProjectFilesFirst(Proposal proposal, const Facts& facts) {
    const Reception& reception = facts.reception;
    proposal.projectFolder = facts.choices.project;
    Plan plan = *proposal.plan;
    std::vector<Step> first;
    for (const Placement& placement : reception.placements) {
        nameLastingFolder(proposal, plan, placement);
        first.push_back(placementStep(placement));
    }
    for (const auto& [folder, submodule] : reception.submodules) {
        first.push_back(submoduleStep(folder, submodule));
    }
    if (first.empty()) {
        return proposal;
    }
    first.back().changesFacts = true;
    plan.steps.insert(plan.steps.begin(), first.begin(), first.end());
    proposal.plan = std::make_shared<Plan>(plan);
    return proposal;
}

} // namespace torchsetup
