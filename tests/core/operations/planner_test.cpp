#include "operations/environment/plan_install.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

// The planners on made-up facts: no disk, network or GPU is asked.
class PlannerTest : public testing::Test {
protected:
    Build buildFor(const TorchRequest& torch) const { return resolve(machine, shippedCatalog(), torch).build.value(); }

    static std::vector<RemoteFile> wheelsOf(const Build& build) {
        std::vector<RemoteFile> wheels;
        for (const PinnedPackage& package : build.packages) {
            wheels.push_back({.name = package.name + '-' + package.version.text() + "-py3-none-any.whl"});
        }
        return wheels;
    }

    // Progress and `after` go by id, and the runner by phase, so the order shown must be the one that runs.
    static QString idsOf(const Plan& plan) {
        QStringList ids;
        for (const Step& step : plan.steps) {
            EXPECT_TRUE(step.run && !step.info.summary.isEmpty() && !ids.contains(step.info.id))
                << step.info.id.toStdString();
            ids << step.info.id;
        }
        EXPECT_TRUE(std::ranges::is_sorted(plan.steps, {}, &Step::phase)) << ids.join(' ').toStdString();
        return ids.join(' ');
    }

    QString stepsForNew() const {
        const Build build = buildFor(request.torch);
        const BuildChoice choice{originOf(request, machine, shippedCatalog()).value(),
                                 {machine},
                                 BasePython{"python", v("3.12")},
                                 {{.build = build}, wheelsOf(build)},
                                 workload};
        return idsOf(planNewEnvironment(request, choice, target, machine, shippedCatalog()));
    }

    ChangeFacts healthy() const {
        ChangeFacts change{.build = buildFor({}), .workload = workload};
        change.health.verification.inventory.distributions = {
            {"torch", "2.14.1+cu126"}, {"numpy", "2.1.0"}, {"tqdm", "4.66"}};
        return change;
    }

    QString stepsFor(const ChangeFacts& change, ChangeGoal goal = ChangeGoal::Repair) const {
        return idsOf(planChange(request, change, Origin(), {.prefix = "env", .exists = true}, machine, goal));
    }

    MachineProfile machine = pc({card("RTX 4060", "8.9")}, "560.94");
    Request request;
    Target target{"env"};
    Workload workload;
};

TEST_F(PlannerTest, AGuessAtTheRuntimeThatFailsDoesNotStopTheOtherRemedies) {
    ChangeFacts change = healthy();
    change.triesVcRuntime = true;
    change.workload.packages.torchWheels = change.wheels = wheelsOf(change.build);
    const Plan plan =
        planChange(request, change, Origin(), {.prefix = "env", .exists = true}, machine, ChangeGoal::Repair);
    ASSERT_EQ(plan.steps.at(0).info.id, "install-vc-runtime");
    EXPECT_EQ(plan.steps.at(0).onFailure, OnFailure::Warn);
}

TEST_F(PlannerTest, ANewEnvironmentGetsPythonTorchAGuardAndAVerification) {
    EXPECT_EQ(stepsForNew(),
              "create-environment download-torch download-dependencies install-packages guard-torch verify register");
    request.torch.accelerator = tagged("cpu");
    EXPECT_EQ(stepsForNew(),
              "create-environment download-torch download-dependencies install-packages verify register");
}

TEST_F(PlannerTest, EachOptionAddsItsOwnStepInItsPhase) {
    request.integrations.keepMirrors = request.target.allUsers = true;
    target.isHalfMade = target.installsMiniforge = target.addsEnvsFolder = true;
    workload.needsVcRuntime = true;
    workload.packages.needs.requirements = {checkedRequirement("tqdm")};
    EXPECT_EQ(
        stepsForNew(),
        "install-miniforge clear-half-made install-vc-runtime create-environment download-torch download-dependencies "
        "install-packages guard-torch keep-mirrors verify register install-extras check-project share add-envs-dir");
}

TEST_F(PlannerTest, CondaIsAnOriginWithStepsOfItsOwn) {
    request.origin = ViaConda();
    EXPECT_EQ(stepsForNew(), "create-environment install-packages guard-torch verify register");
}

TEST_F(PlannerTest, AHealthyEnvironmentGetsOnlyWhatItLacks) {
    EXPECT_EQ(stepsFor(healthy()), "");
    workload.packages.needs.requirements = {checkedRequirement("tqdm>=4")};
    EXPECT_EQ(stepsFor(healthy(), ChangeGoal::Install), "");
    workload.packages.needs.requirements = {checkedRequirement("tqdm>=5")};
    EXPECT_EQ(stepsFor(healthy()), "download install-extras verify check-project");
}

TEST_F(PlannerTest, ReplacingTorchMovesTheGuardAndOnlyAnInstallRegisters) {
    ChangeFacts change = healthy();
    change.wheels = wheelsOf(change.build);
    EXPECT_EQ(stepsFor(change), "download replace-torch replace-torchvision guard-torch verify");
    EXPECT_EQ(stepsFor(change, ChangeGoal::Install),
              "download replace-torch replace-torchvision guard-torch verify register");
}

TEST_F(PlannerTest, AScriptNamedTorchNeedsNoDownload) {
    ChangeFacts change = healthy();
    change.remedy.scriptsToRename = {"work/torch.py"};
    EXPECT_EQ(stepsFor(change), "rename-script verify");
}

} // namespace

} // namespace torchsetup
