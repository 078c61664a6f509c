#include "steps/verify_steps.h"

#include "base/try.h"
#include "plan/run_state.h"

namespace torchsetup {
namespace {

Result<> keepVerification(const Result<Verification>& verification, RunState& state) {
    TRY(verification);
    state.outcome.health = HealthCheck{state.environment, *verification};
    return {};
}

} // namespace

Step verifyNewStep(const MachineProfile& machine, const EnvironmentRecord& record) {
    const VerifyOptions options{.cpuWasChosen = record.cpuWasChosen, .onlyGpu = record.onlyGpu, .isFreshInstall = true};
    const auto run = [machine, options](RunState& state, const Task& task) {
        return keepVerification(
            verify(state.environment, machine, options, state.cache->temporary(), {state.catalog, task}), state);
    };
    return {.info = {"verify", Text::tr("Check that PyTorch computes")}, .phase = Phase::Verify, .run = run};
}

Step verifyChangeStep(const MachineProfile& machine, const TorchRequest& asked) {
    const auto run = [machine, asked](RunState& state, const Task& task) {
        return keepVerification(
            verifyAsRecorded(state.environment, machine, asked, {state.catalog, task}, CheckFor::Installing), state);
    };
    return {.info = {"verify", Text::tr("Check again, and put the old files back if it did not help")},
            .phase = Phase::Verify,
            .run = run};
}

} // namespace torchsetup
