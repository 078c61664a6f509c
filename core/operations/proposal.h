#pragma once

#include "operations/facts/target.h"
#include "operations/plan_view.h"
#include "operations/workload/workload.h"
#include "plan/plan.h"
#include "sources/available_build.h"

namespace torchsetup {

// What a planner answers: the plan, and all that a front end shows beside it.
struct Proposal {
    std::shared_ptr<const Plan> plan; // null when no build is available; `canStart` then says why
    Result<> canStart;                // or why the plan cannot start here and now
    std::vector<Note> notes;
    std::shared_ptr<const Catalog> catalog; // that it was planned with, where that has learnt releases

    Target target;
    AvailableBuild available;
    std::optional<HealthCheck> health; // of an environment that exists
    QStringList requirements;
    std::vector<PlannedPackage> packages;
    Project project;
    QString projectFolder;
    QDate asOf;
    std::vector<ListedModel> models;
    std::vector<RemoteFile> modelFiles; // of the chosen ones; `localCopy` is where each will be
    bool isProvisional = false;         // its packages are solved once it has fetched a Python
    QStringList manualCommands;         // that would do the same by hand
    qint64 downloadBytes = 0;           // estimates
    qint64 diskBytes = 0;
    qint64 freedBytes = 0;
    bool removesEnvironment = false;
    QString gpu;
    qint64 freeBytes = -1;
    // For work on another computer. It is shown as it is, and `plan` has only this computer's part.
    std::optional<PlanView> remoteView;

    std::vector<StepInfo> steps() const;
    const Result<Build>& build() const { return available.recommendation.build; }
    PlanView view() const;
};

// The same findings, with this error in place of the build.
AvailableBuild blocked(AvailableBuild available, const Error& error);
Proposal proposeWithoutBuild(const AvailableBuild& available, const Target& target);

// Puts the workload's packages, after torch's own, and its project into the proposal.
void describeWorkload(Proposal& proposal, const Workload& workload, const Build& build, PlannedPackage::From torchFrom);

// Of all of them; nothing when that is not known.
std::optional<qint64> sizeOf(const std::vector<RemoteFile>& files);

// Adds a batch of steps to a list.
inline void append(std::vector<Step>& steps, const std::vector<Step>& more) {
    steps.insert(steps.end(), more.begin(), more.end());
}

} // namespace torchsetup
