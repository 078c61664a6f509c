#pragma once

#include "diagnosis/failure.h"
#include "launch/script_run.h"
#include "operations/environment/plan_change.h"

namespace torchsetup {

// What the user wants to run.
struct RunRequest {
    Request request; // names the environment, the project and the sources
    QString folder;
    QStringList words;
    QString line;                                   // in place of the words, as it was typed
    std::function<Result<Machines>()> findMachines; // asked only after a failure
};

// What the command line and the wizard each give to the loop. It is called on the loop's thread.
class RunFrontend {
public:
    RunFrontend() = default;
    virtual ~RunFrontend() = default;
    Q_DISABLE_COPY_MOVE(RunFrontend)

    virtual Console console() = 0;
    // Just before each start of the command.
    virtual void begin() = 0;
    virtual void showFailure(const Diagnosis& diagnosis) = 0;
    virtual void tell(const QString& sentence) = 0;
    // Whether there is anyone who could agree to that. Otherwise it is not even planned.
    virtual bool canApprove(const Fix& fix) = 0;
    virtual bool approve(const Fix& fix, const PlanView& view) = 0;
    // On a server with no network, has the packages of a fix sent there, and makes them the request's source.
    virtual Result<> supply(const Fix& /*fix*/, Request& /*request*/, const Context& /*context*/) { return {}; }
    // For a script that ran for long, and may overwrite its results.
    virtual bool approveRestart(const QString& question) = 0;
    // For a fix's own plan.
    virtual Frontend& changes() = 0;
};

// A fix that was applied.
struct RunChange {
    Fix fix;
    std::vector<PlannedPackage> packages;
    bool isTakenBack = false;
};

struct RunAttempt {
    int exitStatus = 0;
    Diagnosis diagnosis;
    std::vector<RunChange> changes; // made after it
};

struct RunReport {
    std::vector<RunAttempt> attempts;
    Diagnosis standing;         // why it fails in the environment as that now is
    bool awaitsRestart = false; // a fix was applied, and not tried
    std::optional<Error> error; // that ended the loop early
    bool canBeUndone = false;
};

// Runs the command. When it fails: finds the cause, applies a fix that the user agrees to, and runs it again.
// It fails only when the command could not be started at all.
Result<RunReport> runAndMend(const RunRequest& run, RunFrontend& frontend, const Context& context);

} // namespace torchsetup
