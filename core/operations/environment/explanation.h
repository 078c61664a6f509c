#pragma once

#include "operations/environment/plan_change.h"

namespace torchsetup {

// What an error message means, in the light of the environment that it came from.
struct Explanation {
    std::vector<Cause> causes;       // those that the check found come first
    Request request;                 // for the repair
    std::vector<Suggestion> options; // that this request has been given
    Proposal repair;

    bool canBeRepaired() const { return repair.canStart && !repair.steps().empty(); }
};

// From the text alone, with advice that fits this computer.
Result<std::vector<Cause>> explainHere(const QString& text, const Context& context);
// It changes nothing. The request names the environment.
Result<Explanation> explainIn(const QString& text, Request request, const Machines& machines, const Context& context);

} // namespace torchsetup
