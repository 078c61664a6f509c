#pragma once

#include "cli/terminal.h"
#include "operations/drive.h"

namespace torchsetup {

// The command line's side of the loop that runs an operation.
class TerminalFrontend : public Frontend {
public:
    // How a command differs from the others.
    struct Manner {
        std::function<void(const Proposal&)> show = [](const Proposal&) {};
        bool asks = true;
        bool isBrief = false; // over in a moment, so with no progress and no log
    };

    TerminalFrontend(Terminal& terminal, Manner manner) : terminal_(terminal), manner_(std::move(manner)) {}

    void show(const Proposal& proposal) override;
    bool approve(const PlanView& view) override;
    void watch(std::shared_ptr<Progress> progress) override;

    const Proposal& lastProposal() const { return last_; }
    bool hasRun() const { return progress_ || !earlierSteps_.empty(); }
    // What earlier plans have done, and then the whole of the last one.
    std::vector<StepInfo> steps() const;

private:
    Terminal& terminal_;
    Manner manner_;
    Proposal last_;
    std::vector<StepInfo> earlierSteps_;
    std::shared_ptr<Progress> progress_;
    std::jthread display_;
};

} // namespace torchsetup
