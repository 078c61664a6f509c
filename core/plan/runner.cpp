#include "plan/runner.h"

#include "base/files.h"
#include "base/held_files.h"
#include "base/task_group.h"
#include "base/try.h"
#include "environment/paths.h"
#include "plan/run_state.h"
#include "system/desktop.h"

#include <QRegularExpression>
#include <condition_variable>

namespace torchsetup {
namespace {

class Runner {
public:
    Runner(const Plan& plan, Progress& progress, const Context& context)
        : plan_(plan), progress_(progress), context_(context),
          state_{context.catalog, progress, progress.downloads(), plan.environment, plan.known} {
        state_.packages = plan.packages;
    }

    Result<Outcome> run() {
        std::unique_ptr<Cache> cache;
        std::optional<Installer> installer;
        if (!plan_.cacheFolder.isEmpty()) {
            auto opened = Cache::open(plan_.cacheFolder);
            TRY(opened);
            cache = std::move(*opened);
            for (const QString& earlier : earlierCacheFoldersFor(plan_.environment.prefix)) {
                cache->adopt(earlier);
            }
            state_.cache = cache.get();
            state_.installer =
                &installer.emplace(plan_.installer, context_.catalog.packages, *cache, progress_.activities());
        }
        TRY(runPhase(Phase::System));
        if (state_.outcome.needsNewPlan) {
            return state_.outcome;
        }
        if (plan_.openTransaction) {
            TRY(runInTransaction());
        } else {
            TRY(runPhase(Phase::Stage));
        }
        TRY(runPhase(Phase::Finish));
        markWhatFailed();
        return state_.outcome;
    }

private:
    using State = Progress::State;

    // Looks at a failure at once, since the roll-back frees the drive that may have caused it.
    Result<> attempt(const std::function<Result<>()>& work, const Task& task) const {
        const CancellableRetries retries(task.stop);
        const Result<> result = withoutExceptions(work);
        if (result) {
            return result;
        }
        if (result.error().code == codes::filesInUse && task.isCancelled()) {
            return cancelled();
        }
        for (const QString& folder : {plan_.environment.prefix, plan_.cacheFolder}) {
            if (result.error().code == codes::toolFailed && !folder.isEmpty() && isDriveFull(folder)) {
                return diskFull(folder, result.error().detail);
            }
        }
        return result;
    }

    Result<> runInTransaction() {
        const auto transaction = plan_.openTransaction(context_);
        TRY(transaction);
        state_.transaction = transaction->get();
        const Result<> changed = attempt([this] { return change(); }, context_.task);
        state_.transaction = nullptr;
        if (!changed) {
            TRY((*transaction)->rollBack());
            markTakenBack();
        }
        return changed;
    }

    // Only the downloads outlast a roll-back.
    void markTakenBack() {
        const auto entries = progress_.entries();
        for (size_t index = 0; index < entries.size(); ++index) {
            const Step& step = plan_.steps[index];
            const bool lasts =
                step.phase == Phase::System || (step.info.downloads && step.info.id.startsWith("download"));
            if (entries[index].state == State::Done && !lasts) {
                progress_.set(index, State::Stopped);
            }
        }
    }

    // A step that leaves out a package, or whose check fails, lets the others go on. It has not succeeded.
    void markWhatFailed() {
        const Outcome& outcome = state_.outcome;
        const auto entries = progress_.entries();
        for (size_t index = 0; index < entries.size(); ++index) {
            const Step& step = plan_.steps[index];
            const auto isNamed = [&](const FailedPackage& failed) {
                return step.info.summary.contains(QRegularExpression(
                    R"((?<![\w-]))" + QRegularExpression::escape(failed.requirement) + R"((?![\w-]))"));
            };
            const bool checkFailed =
                outcome.health &&
                (step.phase == Phase::Verify ? !outcome.health->verification.ok()
                                             : step.info.id == "check-project" && !outcome.health->whole().ok());
            if (entries[index].state == State::Done &&
                (checkFailed || std::ranges::any_of(outcome.failedPackages, isNamed))) {
                progress_.set(index, State::Failed);
            }
        }
    }

    Result<> change() {
        TRY(runPhase(Phase::Stage));
        for (const Step& step : plan_.steps) {
            if (step.stageFiles) {
                TRY(step.stageFiles(state_, context_.task));
            }
        }
        TRY(state_.transaction->commit());
        TRY(runPhase(Phase::Verify));
        return state_.transaction->conclude(state_.outcome.health.value().verification);
    }

    Result<> runPhase(Phase phase) {
        TaskGroup group(context_.task);
        for (size_t index = 0; index < plan_.steps.size(); ++index) {
            const Step& step = plan_.steps[index];
            if (step.phase != phase) {
                continue;
            }
            // Only Stage overlaps. Elsewhere a step starts when the one before it has ended.
            if (phase == Phase::Stage) {
                group.start([this, index](const Task& task) { return runWhenDue(index, task); });
                continue;
            }
            TRY(runStep(index, context_.task));
            if (step.isTriedOnce) {
                state_.outcome.triedSteps.push_back(step.info);
            }
            if (step.changesFacts) {
                state_.outcome.needsNewPlan = true;
                break;
            }
        }
        return group.finish();
    }

    // The states of the earlier steps that this one follows.
    std::vector<State> statesBefore(size_t index) const {
        const auto& after = plan_.steps[index].after;
        const auto entries = progress_.entries();
        std::vector<State> states;
        for (size_t earlier = 0; earlier < index; ++earlier) {
            if (!after || after->contains(entries[earlier].step.id)) {
                states.push_back(entries[earlier].state);
            }
        }
        return states;
    }

    Result<> runWhenDue(size_t index, const Task& task) {
        // After a failure that aborts, the group's stop ends the wait.
        const auto isDue = [&] {
            return !hasAborted_ && std::ranges::none_of(statesBefore(index), [](State state) {
                return state == State::Waiting || state == State::Running;
            });
        };
        std::unique_lock lock(mutex_);
        if (!stepEnded_.wait(lock, task.stop, isDue) || task.isCancelled()) {
            return cancelled();
        }
        lock.unlock();
        return runStep(index, task);
    }

    bool mustSkip(size_t index) const {
        const Step& step = plan_.steps[index];
        if (step.needsWorkingTorch && !(state_.outcome.health && state_.outcome.health->verification.ok())) {
            return true;
        }
        return step.after && std::ranges::any_of(statesBefore(index), [](State state) { return state != State::Done; });
    }

    Result<> runStep(size_t index, const Task& task) {
        const Step& step = plan_.steps[index];
        if (mustSkip(index)) {
            end(index, State::Skipped, false);
            return {};
        }
        progress_.set(index, State::Running);
        Task own = task;
        own.announceDownload = [&progress = progress_, index](const QString& file) {
            progress.addDownload(index, file);
        };
        const Result<> result = attempt([&] { return step.run(state_, own); }, task);
        if (!result && step.phase == Phase::System &&
            (result.error().kind == Failure::RestartNeeded || task.isCancelled())) {
            end(index, task.isCancelled() ? State::Stopped : State::Failed, true);
            return result;
        }
        if (!result && step.onFailure == OnFailure::Report && !state_.outcome.optionalStepError) {
            state_.outcome.optionalStepError = result.error();
        } else if (!result && step.onFailure == OnFailure::Warn) {
            task.notify({result.error().code, Note::Level::Warning, result.error().message});
        }
        const bool aborts = !result && step.onFailure == OnFailure::Abort;
        const State unfinished = !result && result.error().isCancelled() ? State::Stopped : State::Failed;
        end(index, result ? State::Done : unfinished, aborts);
        return aborts ? result : Result<>();
    }

    void end(size_t index, State state, bool aborts) {
        const std::scoped_lock lock(mutex_);
        hasAborted_ = hasAborted_ || aborts;
        progress_.set(index, state);
        stepEnded_.notify_all();
    }

    const Plan& plan_;
    Progress& progress_;
    const Context& context_;
    RunState state_;
    std::mutex mutex_;
    std::condition_variable_any stepEnded_;
    bool hasAborted_ = false;
};

} // namespace

Result<Outcome> runSteps(const Plan& plan, Progress& progress, const Context& context) {
    if (plan.steps.empty()) {
        return plan.known;
    }
    const StayAwake awake;
    return Runner(plan, progress, context).run().map_error([&](Error error) {
        if (error.code == codes::repairDidNotHelp && plan.known.fallback) {
            error.suggestions.push_back(*plan.known.fallback);
        }
        return withDiagnosis(error, context.catalog);
    });
}

} // namespace torchsetup
