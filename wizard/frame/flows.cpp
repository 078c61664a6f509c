#include "frame/flows.h"

#include "base/text.h"

namespace torchsetup {
namespace {

int pageAtDistance(const QList<Stage>& stages, int page, qsizetype distance) {
    const qsizetype index = std::ranges::find(stages, page, &Stage::page) - stages.begin() + distance;
    return index >= 0 && index < stages.size() ? stages[index].page : -1;
}

QList<Stage> stagesOnThisComputer(Goal goal) {
    const Stage welcome{WelcomeId, Text::tr("Welcome")};
    const Stage done{DoneId, Text::tr("Done")};
    const Stage home{HomeId, Text::tr("My environments")};
    if (goal == Goal::QuickSetUp) {
        return {welcome, {ConfirmId, Text::tr("Confirm")}, {ProgressId, Text::tr("Install")}, done};
    }
    if (goal == Goal::SetUpProject) {
        return {welcome,
                {ProjectId, Text::tr("Project")},
                {ConfirmId, Text::tr("Confirm")},
                {ProgressId, Text::tr("Install")},
                done};
    }
    if (goal == Goal::Home) {
        return {welcome, home};
    }
    if (goal == Goal::ActFromHome) {
        return {welcome, home, {ActionId, Text::tr("Confirm")}, {ProgressId, Text::tr("Result")}};
    }
    if (goal == Goal::RepairFromHome) {
        return {welcome, home, {CheckId, Text::tr("Check")}, {ProgressId, Text::tr("Repair")}, done};
    }
    const Stage run{RunId, Text::tr("Run")};
    if (goal == Goal::RunFromHome) {
        return {welcome, home, run};
    }
    if (goal == Goal::Run) {
        return {welcome, run};
    }
    if (goal == Goal::Explain) {
        return {welcome, {ExplainId, Text::tr("Explain")}};
    }
    if (goal == Goal::SelfTest) {
        return {welcome, {SelfTestId, Text::tr("Self-test")}};
    }
    if (goal == Goal::LibTorch) {
        return {welcome, {LibTorchId, "LibTorch"}, {ProgressId, Text::tr("Download")}};
    }
    if (goal == Goal::Repair) {
        return {welcome,
                {EnvironmentId, Text::tr("Environment")},
                {CheckId, Text::tr("Check")},
                {ProgressId, Text::tr("Repair")},
                done};
    }
    const Stage offline{OfflineId, Text::tr("Offline")};
    if (goal == Goal::MakeBundle) {
        return {welcome, offline, {BundleId, Text::tr("Bundle")}, {ProgressId, Text::tr("Download")}};
    }
    QList<Stage> stages{welcome,
                        {GraphicsId, Text::tr("Your GPU")},
                        {DriverId, Text::tr("Driver")},
                        {VersionId, Text::tr("Version")},
                        {ReviewId, Text::tr("Location")},
                        {ProgressId, Text::tr("Install")},
                        done};
    if (goal == Goal::Offline) {
        stages.insert(1, offline);
    }
    return stages;
}

} // namespace

QList<Stage> stagesOf(Goal goal, bool isRemote) {
    QList<Stage> stages = stagesOnThisComputer(goal);
    if (isRemote && goal != Goal::Run && goal != Goal::Repair) {
        stages.insert(1, {RemoteId, Text::tr("Another computer")});
    }
    return stages;
}

int pageAfter(const QList<Stage>& stages, int page) {
    return pageAtDistance(stages, page, 1);
}

int pageBefore(const QList<Stage>& stages, int page) {
    return pageAtDistance(stages, page, -1);
}

} // namespace torchsetup
