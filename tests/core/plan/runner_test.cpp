#include "operations/drive.h"
#include "plan/run_state.h"
#include "plan/runner.h"
#include "support/testing.h"

#include <random>

namespace torchsetup {
namespace {

// What happened, in order, on whichever thread.
class Events {
public:
    void add(const QString& event) {
        const std::scoped_lock lock(mutex_);
        events_ << event;
    }

    QStringList all() const {
        const std::scoped_lock lock(mutex_);
        return events_;
    }

private:
    mutable std::mutex mutex_;
    QStringList events_;
};

class RecordingTransaction : public Transaction {
public:
    explicit RecordingTransaction(Events& events) : events_(events) {}

    Result<> stage(const Fill& fill) override { return fill({}); }
    void replaceCondaPackages(const QStringList& /*names*/) override {}
    void removePackages(const QStringList& /*names*/) override {}
    Result<> rename(const QString& /*from*/, const QString& /*to*/) override { return record("rename"); }
    Result<> commit() override { return record("commit"); }
    Result<> conclude(const Verification& /*verification*/) override { return record("conclude"); }
    Result<> rollBack() override { return record("roll-back"); }

private:
    Result<> record(const QString& event) {
        events_.add(event);
        return {};
    }

    Events& events_;
};

class RunnerTest : public testing::Test {
protected:
    Step step(
        const QString& id, Phase phase = Phase::Stage,
        const std::function<Result<>(const Task&)>& work = [](const Task&) { return Result<>(); }) {
        return {{id, id}, phase, [this, id, work](RunState&, const Task& task) {
                    events.add(id);
                    return work(task);
                }};
    }

    Plan planOf(const std::vector<Step>& steps) {
        return {.steps = steps,
                .openTransaction = [this](const Context&) -> Result<std::unique_ptr<Transaction>> {
                    return std::make_unique<RecordingTransaction>(events);
                },
                .known = {.health = HealthCheck()}};
    }

    static Result<Outcome> run(const Plan& plan, const Context& context = testContext()) {
        Progress progress(plan.shownSteps());
        return runSteps(plan, progress, context);
    }

    Events events;
};

TEST_F(RunnerTest, EveryStepOfAPlanRunsExactlyOnceAndAfterThoseThatItFollows) {
    std::mt19937 random(15);
    for (int round = 0; round < 100; ++round) {
        std::vector<Step> steps;
        for (const Phase phase : {Phase::System, Phase::Stage, Phase::Verify, Phase::Finish}) {
            for (auto count = random() % 5; count > 0; --count) {
                Step next = step(QString("%1.%2").arg(round).arg(steps.size()), phase);
                if (!steps.empty() && random() % 2 == 0) {
                    next.after = QStringList{steps[random() % steps.size()].info.id};
                }
                steps.push_back(next);
            }
        }
        const Plan plan = planOf(steps);
        Progress progress(plan.shownSteps());
        ASSERT_TRUE(runSteps(plan, progress, testContext()));
        const QStringList ran = events.all();
        for (size_t index = 0; index < steps.size(); ++index) {
            const Step& each = steps[index];
            EXPECT_EQ(ran.count(each.info.id), 1);
            EXPECT_EQ(progress.entries()[index].state, Progress::State::Done);
            for (size_t earlier = 0; earlier < index; ++earlier) {
                const QString& id = steps[earlier].info.id;
                const bool mustFollow = !each.after || each.after->contains(id) || steps[earlier].phase != each.phase;
                EXPECT_TRUE(!mustFollow || ran.indexOf(id) < ran.indexOf(each.info.id)) << each.info.id.toStdString();
            }
        }
    }
}

TEST_F(RunnerTest, TheTransactionIsCommittedBeforeVerifyingAndConcludedBeforeFinishing) {
    ASSERT_TRUE(run(planOf({step("driver", Phase::System), step("unpack"), step("verify", Phase::Verify),
                            step("register", Phase::Finish)})));
    EXPECT_EQ(events.all().join(' '), "driver unpack commit verify conclude register");
}

TEST_F(RunnerTest, StepsThatDoNotFollowEachOtherOverlap) {
    std::atomic<int> started = 0;
    const auto meet = [&](const Task& task) {
        ++started;
        for (int waits = 0; started < 2 && waits < 10000; ++waits) {
            task.sleep(std::chrono::milliseconds(1));
        }
        return started == 2 ? Result<>() : fail("alone", {}, {});
    };
    Step download = step("download", Phase::Stage, meet);
    download.after = QStringList();
    EXPECT_EQ(errorCode(run(planOf({step("python", Phase::Stage, meet), download}))), "no error");
}

TEST_F(RunnerTest, AnExceptionInAnyPhaseOfTheChangeEndsInARollBackAndAnError) {
    for (const Phase phase : {Phase::Stage, Phase::Verify}) {
        const Step faulty = step("faulty", phase, [](const Task&) -> Result<> { throw std::out_of_range("a fault"); });
        const auto outcome = run(planOf({faulty, step("later", phase), step("register", Phase::Finish)}));
        ASSERT_EQ(errorCode(outcome), "internal-error");
        EXPECT_EQ(outcome.error().detail, "a fault");
    }
    EXPECT_EQ(events.all().join(' '), "faulty roll-back commit faulty roll-back");
}

TEST_F(RunnerTest, CancellingRollsBackAndStartsNoFurtherStep) {
    std::stop_source stop;
    const Step cancelling = step("download", Phase::Stage, [&](const Task&) {
        stop.request_stop();
        return Result<>();
    });
    EXPECT_EQ(errorCode(run(planOf({cancelling, step("unpack")}), {shippedCatalog(), {stop.get_token()}})),
              "cancelled");
    EXPECT_EQ(events.all().join(' '), "download roll-back");
}

TEST_F(RunnerTest, AnOptionalStepThatFailsKeepsTorchAndSkipsOnlyWhatNeedsIt) {
    Step toolkit = step("toolkit", Phase::Finish, [](const Task&) -> Result<> { return fail("declined", {}, {}); });
    toolkit.onFailure = OnFailure::Report;
    Step cudnn = step("cudnn", Phase::Finish);
    cudnn.after = QStringList{"toolkit"};
    const auto outcome = run(planOf({toolkit, cudnn, step("register", Phase::Finish)}));
    EXPECT_EQ(outcome.value().optionalStepError.value_or(Error()).code, "declined");
    EXPECT_EQ(events.all().join(' '), "commit conclude toolkit register");
}

// An operation whose first step changes the facts, for a user who gives these answers.
class DriveTest : public RunnerTest, public Frontend {
protected:
    void show(const Proposal& /*proposal*/) override {}
    void watch(std::shared_ptr<Progress> /*progress*/) override {}

    bool approve(const PlanView& /*view*/) override {
        events.add("ask");
        return answers.takeFirst();
    }

    Result<Outcome> driveWith(const QString& forecast, const QString& afterDriver, const QString& laterFolder = "env") {
        Step driver = step("driver", Phase::System);
        driver.changesFacts = true;
        const auto propose = [&](const Outcome& soFar, const Context&) -> Result<Proposal> {
            const Plan plan{soFar.needsNewPlan ? std::vector{step(afterDriver)} : std::vector{driver, step(forecast)}};
            return Proposal{.plan = std::make_shared<Plan>(plan), .target = {soFar.needsNewPlan ? laterFolder : "env"}};
        };
        return drive({propose}, *this, testContext());
    }

    QList<bool> answers;
};

TEST_F(DriveTest, AsksOnceWhenTheForecastHolds) {
    answers = {true};
    EXPECT_TRUE(driveWith("cu126", "cu126"));
    EXPECT_EQ(events.all().join(' '), "ask driver cu126");
}

TEST_F(DriveTest, AsksAgainForAnotherStepOrFolderAndRunsNothingThatWasRefused) {
    answers = {true, true, true, false};
    EXPECT_TRUE(driveWith("cu126", "cu132"));
    EXPECT_EQ(errorCode(driveWith("cu126", "cu126", "elsewhere")), "cancelled");
    EXPECT_EQ(events.all().join(' '), "ask driver ask cu132 ask driver ask");
}

TEST_F(DriveTest, AnExceptionWhilePlanningIsAnError) {
    const auto propose = [](const Outcome&, const Context&) -> Result<Proposal> {
        throw std::runtime_error("a fault");
    };
    EXPECT_EQ(errorCode(drive({propose}, *this, testContext())), "internal-error");
}

TEST_F(RunnerTest, CancellingAStepThatMayFailEndsThePlan) {
    std::stop_source stop;
    Step submodule = step("submodule", Phase::System, [&](const Task&) -> Result<> {
        stop.request_stop();
        return cancelled();
    });
    submodule.onFailure = OnFailure::Warn;
    const Plan plan = planOf({submodule, step("driver", Phase::System)});
    EXPECT_EQ(errorCode(run(plan, {shippedCatalog(), {stop.get_token()}})), "cancelled");
    EXPECT_THAT(events.all(), testing::Not(testing::Contains("driver")));
}

} // namespace

} // namespace torchsetup
