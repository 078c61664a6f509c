#include "steps/verify_steps.h"

#include "base/try.h"
#include "environment/cache/learnt_releases.h"
#include "environment/python/bytecode.h"
#include "packaging/wheel_name.h"
#include "plan/run_state.h"
#include "steps/wheel_steps.h"

#include <QFile>

#include <thread>

namespace torchsetup {
namespace {

Result<> keepVerification(const Result<Verification>& verification, RunState& state) {
    TRY(verification);
    state.outcome.health = HealthCheck{state.environment, *verification};
    // These two faults say nothing about the build.
    if (state.outcome.build.learnt && !verification->hasFailed("origins") &&
        !verification->hasCause("no-nvidia-driver")) {
        confirmLearntBuild(state.outcome.build, verification->inventory.sitePackages, verification->ok(),
                           state.catalog);
    }
    return {};
}

// True if packages were only added since the last passing check, and none by conda or of torch's own.
bool hasOnlyGainedPackages(const HealthCheck& before) {
    const Inventory& old = before.verification.inventory;
    const auto now = installedDistributions(old.sitePackages);
    const auto isGained = [&](const Distribution& each) { return old.find(each.name) == nullptr; };
    const auto isKept = [](const Distribution& each) { return QFile::exists(each.infoFolder); };
    const auto isNewTorch = [&](const Distribution& each) {
        return isGained(each) && torchPackages().contains(each.name);
    };
    return before.verification.ok() && std::ranges::any_of(now, isGained) &&
           std::ranges::all_of(old.distributions, isKept) && std::ranges::none_of(now, isNewTorch) &&
           condaRecords(before.environment.prefix).size() == old.condaRecords.size();
}

} // namespace

Step verifyNewStep(const MachineProfile& machine, const EnvironmentRecord& record) {
    // The wheels were hashed when they came, and each file had its checksum compared as it was unpacked.
    const VerifyOptions options{.cpuWasChosen = record.cpuWasChosen,
                                .onlyGpu = record.onlyGpu,
                                .isFreshInstall = true,
                                .choosesRadeonLater = true,
                                .hashing = Hashing::None};
    const auto run = [machine, options](RunState& state, const Task& task) {
        const Activities::Scope shown(state.progress.activities(), Text::tr("Checking that PyTorch computes"));
        const Cache& cache = *state.cache;
        const Build& build = state.outcome.build;
        const QString name = '/' + build.versionOf("torch") + '-' + build.python.firstTwoParts().text() + ".zip";
        // An environment for every account takes no code from one user's cache.
        const bool shares = state.installer->settings().sharesFiles;
        const bool isRestored =
            shares && restoreBytecode(state.environment, cache.bytecode() + name, cache.temporary(), task);
        if (!isRestored) {
            compileTorchImports(state.environment, std::clamp(std::thread::hardware_concurrency(), 1U, 8U),
                                cache.temporary(), task);
        }
        const auto verified = keepVerification(
            verify(state.environment, machine, options, cache.temporary(), {state.catalog, task}), state);
        if (verified && shares && !isRestored &&
            keepBytecode(state.environment, cache.temporary() + name, cache.temporary(), task)) {
            std::ignore = cache.copyIn(cache.temporary() + name, cache.bytecode() + name);
        }
        return verified;
    };
    return {.info = {"verify", Text::tr("Check that PyTorch computes")}, .phase = Phase::Verify, .run = run};
}

Step verifyChangeStep(const MachineProfile& machine, const TorchRequest& asked) {
    const auto run = [machine, asked](RunState& state, const Task& task) -> Result<> {
        const Activities::Scope shown(state.progress.activities(), Text::tr("Checking that PyTorch computes"));
        const HealthCheck before = state.outcome.health.value();
        const CheckFor purpose = hasOnlyGainedPackages(before) ? CheckFor::AfterAdding : CheckFor::AfterChanging;
        TRY(keepVerification(
            verifyAsRecorded(state.environment, machine, asked, before.scriptFolder, {state.catalog, task}, purpose),
            state));
        if (hasUncoveredAnotherFault(before.verification, state.outcome.health->verification)) {
            task.notify(
                {"another-fault", Note::Level::Info,
                 Text::tr("The missing files are back. PyTorch has another problem too, so it is checked again.")});
            state.outcome.needsNewPlan = true;
        }
        return {};
    };
    return {.info = {"verify", Text::tr("Check that PyTorch computes, and put the old files back if it does not")},
            .phase = Phase::Verify,
            .run = run};
}

Step chooseRadeonStep(const MachineProfile& machine) {
    const auto run = [machine](RunState& state, const Task& task) -> Result<> {
        HealthCheck& health = state.outcome.health.value();
        const QByteArray devices = health.verification.inventory.hipDevices.toLatin1();
        TRY(stageStartupLine(
            state, "/torch-setup-radeon.pth",
            devices.isEmpty() ? "" : "import os; os.environ.setdefault('HIP_VISIBLE_DEVICES', '" + devices + "')",
            task));
        const auto again = verifyAsRecorded(state.environment, machine, {}, health.scriptFolder, {state.catalog, task},
                                            CheckFor::Installing);
        TRY(again);
        health.verification = *again;
        return {};
    };
    return {
        .info = {"choose-radeon", Text::tr("Make PyTorch use the Radeon card, and not the processor's own graphics")},
        .phase = Phase::Finish,
        .run = run,
        .onFailure = OnFailure::Report,
        .needsWorkingTorch = true};
}

} // namespace torchsetup
