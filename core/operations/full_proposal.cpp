#include "operations/full_proposal.h"

#include "base/text.h"
#include "plan/runner.h"

namespace torchsetup {

Result<Proposal> proposeInFull(const std::function<Result<Proposal>()>& propose, const Context& context) {
    const auto first = propose();
    if (!first || !first->canStart || !first->isProvisional) {
        return first;
    }
    Plan helper = *first->plan;
    std::erase_if(helper.steps, [](const Step& step) { return step.info.id != "create-helper"; });
    context.task.announceWork(Text::tr("Downloading a small Python, to work out the packages and their size..."));
    Progress progress(helper.shownSteps());
    if (!runSteps(helper, progress, context)) {
        return context.task.isCancelled() ? cancelled() : first;
    }
    return propose();
}

} // namespace torchsetup
