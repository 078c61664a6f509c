#pragma once

#include "base/log.h"
#include "frame/flows.h"
#include "operations/action.h"
#include "operations/downloads/plan_bundle.h"
#include "operations/downloads/plan_libtorch.h"
#include "operations/environment/plan_install.h"
#include "operations/remote/remote_operation.h"

namespace torchsetup {

// The wizard ends with this result to be opened afresh, in another language or with another request.
inline constexpr int reopenWizard = 2;

// What the pages share. It outlives the window, which can be reopened on it.
struct Session {
    explicit Session(const Catalog& loaded) : catalog(loaded) {}

    const Catalog& catalog;
    Goal goal = Goal::QuickSetUp;
    std::optional<PageId> skipsTo;         // pages before it are passed as soon as they are ready
    std::optional<MachineProfile> machine; // the one that the pages work on
    bool isRemote = false;
    std::shared_ptr<RemoteComputer> remote; // once it has been reached
    Request request;                        // for an install
    Request repair;
    Request run;
    QString command; // that the Run page starts with; empty for the project's likeliest
    bool runsAtOnce = false;
    Action action;
    BundleRequest bundle;
    LibTorchRequest libTorch;
    QString reportFolder;
    std::shared_ptr<FactCache> facts = std::make_shared<FactCache>();
    std::vector<Note> notesSeen;        // on the Version page
    std::optional<Operation> operation; // what the main button would start
    std::optional<Outcome> outcome;
    std::vector<Note> notes; // that came up on the way
    Log log;

    QList<Stage> stages() const { return stagesOf(goal, isRemote); }
    // With one page for the whole plan.
    bool confirmsAtOnce() const { return goal == Goal::QuickSetUp || goal == Goal::SetUpProject; }
    bool installs() const { return confirmsAtOnce() || goal == Goal::SetUp || goal == Goal::Offline; }
    // What was chosen for one computer is forgotten on the other.
    void switchComputer(bool toRemote);
    bool repairs() const { return goal == Goal::Repair || goal == Goal::RepairFromHome; }
    // The one that the pages of the present goal edit.
    Request& requestOfGoal();
    // A new cache, since a dropped job may still write to the old one.
    void forgetFacts() { facts = std::make_shared<FactCache>(); }
    // With an empty folder, torch comes from no bundle.
    void useBundle(const QString& folder);
    // Takes up the set-up that was cut off, if there is one.
    void resume();
    // Sorts what was dropped on the window into the request: a bundle, packages or a project.
    // True when a project was among it.
    bool takeDropped(const QStringList& paths);
};

} // namespace torchsetup
