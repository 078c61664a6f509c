#pragma once

#include <QList>
#include <QString>

namespace torchsetup {

// What the user chose on the first page, or in the list of their environments.
enum class Goal {
    QuickSetUp,
    SetUpProject,
    SetUp,
    Home,
    ActFromHome,
    RepairFromHome,
    RunFromHome,
    Run,
    Repair,
    Explain,
    Offline,
    MakeBundle,
    LibTorch,
    SelfTest
};

// In every flow the pages come in this order.
enum PageId : int {
    WelcomeId,
    RemoteId,
    HomeId,
    ActionId,
    ProjectId,
    ConfirmId,
    OfflineId,
    BundleId,
    LibTorchId,
    GraphicsId,
    DriverId,
    VersionId,
    ReviewId,
    EnvironmentId,
    CheckId,
    ProgressId,
    DoneId,
    RunId,
    ExplainId,
    SelfTestId
};

// A page of a flow, with its name in the sidebar.
struct Stage {
    PageId page = WelcomeId;
    QString name;
};

QList<Stage> stagesOf(Goal goal, bool isRemote = false);
// Both give -1 beyond the ends of the flow, as QWizard expects.
int pageAfter(const QList<Stage>& stages, int page);
int pageBefore(const QList<Stage>& stages, int page);

} // namespace torchsetup
