#include "cli/terminal_frontend.h"

namespace torchsetup {

void TerminalFrontend::show(const Proposal& proposal) {
    if (const auto ended = std::exchange(progress_, nullptr)) {
        for (const auto& [step, state] : ended->entries()) {
            if (state == Progress::State::Done) {
                earlierSteps_.push_back(step);
            }
        }
    }
    last_ = proposal;
    terminal_.share(proposal.view());
    manner_.show(proposal);
}

bool TerminalFrontend::approve(const PlanView& view) {
    return !manner_.asks || terminal_.confirms(view);
}

void TerminalFrontend::watch(std::shared_ptr<Progress> progress) {
    if (!progress) {
        display_ = {};
        return;
    }
    progress_ = progress;
    if (!manner_.isBrief && !last_.steps().empty()) {
        terminal_.keepLog();
        display_ = terminal_.follow(progress);
    }
}

std::vector<StepInfo> TerminalFrontend::steps() const {
    std::vector<StepInfo> all = earlierSteps_;
    std::ranges::copy(last_.steps(), std::back_inserter(all));
    return all;
}

} // namespace torchsetup
