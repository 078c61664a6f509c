#pragma once

#include "operations/proposal.h"
#include "operations/saved_request.h"
#include "plan/progress.h"

namespace torchsetup {

// What the command line and the wizard each give to the loop. It is called on the loop's thread.
class Frontend {
public:
    Frontend() = default;
    virtual ~Frontend() = default;
    Q_DISABLE_COPY_MOVE(Frontend)

    // Every proposal, also one that cannot run.
    virtual void show(const Proposal& proposal) = 0;
    // Only for a plan with something that the user has not agreed to yet.
    virtual bool approve(const PlanView& view) = 0;
    // Just before a plan runs, and with nothing once it has ended.
    virtual void watch(std::shared_ptr<Progress> progress) = 0;
};

// Something that the user wants done, as a way of planning it.
struct Operation {
    // `soFar` is empty at first, and then the outcome of the plan that asked for a new one.
    std::function<Result<Proposal>(const Outcome& soFar, const Context&)> propose;
    // A proposal that the user has already seen and accepted. It runs as it is, unless `plansAfresh`.
    std::optional<Proposal> agreed;
    bool plansAfresh = false;
    // Kept on the disk until the operation has succeeded, so that the wizard can go on after a restart.
    std::optional<SavedRequest> savedRequest;
    // Where to leave this computer's result for a lab, however it ends.
    QString reportFolder;
    MachineProfile machine;
    ProjectChoices choices; // for an environment whose plan names no project, as a copy's
    // For work on another computer: its part, once this one's is done. It is given what the user has agreed to, if
    // anything.
    std::function<Result<Outcome>(const std::optional<PlanView>& agreed, Frontend&, const Context&)> thenElsewhere;
};

// The one loop: plan, ask, run, and round again after a step that changes the facts. What runs is what the user agreed
// to; for any other step or folder they are asked again. No exception leaves it.
Result<Outcome> drive(const Operation& operation, Frontend& frontend, const Context& context);

} // namespace torchsetup
