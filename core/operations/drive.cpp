#include "operations/drive.h"

#include "base/files.h"
#include "base/try.h"
#include "fleet/results.h"
#include "plan/runner.h"

#include <QDateTime>
#include <QSysInfo>

namespace torchsetup {
namespace {

Result<Outcome> runWatched(const Plan& plan, Frontend& frontend, const Context& context) {
    const auto progress = std::make_shared<Progress>(plan.shownSteps());
    frontend.watch(progress);
    const auto outcome = withoutExceptions([&] { return runSteps(plan, *progress, context); });
    frontend.watch(nullptr);
    return outcome;
}

Proposal withoutTriedSteps(Proposal proposal, const std::vector<StepInfo>& tried) {
    if (proposal.plan && !tried.empty()) {
        Plan plan = *proposal.plan;
        std::erase_if(plan.steps, [&](const Step& step) { return std::ranges::count(tried, step.info) > 0; });
        proposal.plan = std::make_shared<Plan>(plan);
    }
    return proposal;
}

Result<Outcome> planAndRun(const Operation& operation, Frontend& frontend, const Context& context) {
    std::optional<PlanView> agreed;
    if (operation.agreed) {
        agreed = operation.agreed->view();
    }
    Outcome soFar;
    std::vector<StepInfo> tried;
    for (bool isFirst = true;; isFirst = false) {
        const bool runsAsAgreed = isFirst && agreed && !operation.plansAfresh;
        Result<Proposal> proposal = runsAsAgreed ? *operation.agreed : operation.propose(soFar, context);
        TRY(proposal);
        proposal = withoutTriedSteps(*proposal, tried);
        frontend.show(*proposal);
        TRY(proposal->canStart);
        const PlanView view = proposal->view();
        if (!view.steps.empty() && !(agreed && view.isCoveredBy(*agreed))) {
            if (!frontend.approve(view)) {
                return cancelled();
            }
            agreed = view;
        }
        if (operation.savedRequest) {
            saveRequest(*operation.savedRequest, false);
        }
        auto outcome = runWatched(*proposal->plan, frontend,
                                  {proposal->catalog ? *proposal->catalog : context.catalog, context.task});
        TRY(outcome);
        if (!outcome->machineAfterDriver) {
            outcome->machineAfterDriver = soFar.machineAfterDriver;
        }
        if (!outcome->needsNewPlan) {
            return operation.thenElsewhere ? operation.thenElsewhere(agreed, frontend, context) : outcome;
        }
        soFar = *outcome;
        std::ranges::copy(outcome->triedSteps, std::back_inserter(tried));
    }
}

PcResult resultForLab(const MachineProfile& before, const Result<Outcome>& outcome, const Catalog& catalog) {
    const MachineProfile machine = outcome ? outcome->machineAfterDriver.value_or(before) : before;
    PcResult result{.computer = QSysInfo::machineHostName(),
                    .time = QDateTime::currentDateTimeUtc().toString(Qt::ISODate),
                    .gpu = hardwareOf(machine, catalog).cardNames(),
                    .driver = machine.driver.value_or(Version()).text()};
    if (outcome && outcome->health) {
        result.torch = outcome->build.versionOf("torch");
        result.python = outcome->build.python.text();
        result.prefix = nativePath(outcome->health->environment.prefix);
        result.message = outcome->health->verification.summary();
    }
    if (const auto verdict = outcome.and_then(&Outcome::verdict); !verdict) {
        result.status = static_cast<int>(verdict.error().kind);
        result.code = verdict.error().code;
        result.message = verdict.error().message;
    }
    return result;
}

} // namespace

Result<Outcome> drive(const Operation& operation, Frontend& frontend, const Context& context) {
    Result<Outcome> outcome = withoutExceptions([&] { return planAndRun(operation, frontend, context); });
    if (operation.savedRequest && outcome) {
        clearSavedRequest();
    } else if (operation.savedRequest && outcome.error().kind == Failure::RestartNeeded) {
        saveRequest(*operation.savedRequest, true);
    }
    if (outcome && outcome->health && !operation.thenElsewhere) {
        rememberCheck(*outcome->health);
        const ProjectChoices& choices = outcome->choices.project.isEmpty() ? operation.choices : outcome->choices;
        if (!choices.project.isEmpty()) {
            rememberChoices(outcome->health->environment.prefix, choices);
        }
    }
    if (operation.reportFolder.isEmpty()) {
        return outcome;
    }
    if (const auto saved =
            saveResult(tidyPath(operation.reportFolder), resultForLab(operation.machine, outcome, context.catalog));
        !saved) {
        context.task.notify({saved.error().code, Note::Level::Warning, saved.error().message});
        if (outcome && !outcome->optionalStepError) {
            outcome->optionalStepError = saved.error();
        }
    }
    return outcome;
}

} // namespace torchsetup
