#include "wizard/wizard_driver.h"

namespace torchsetup {
namespace {

TEST_F(WizardTest, ALearntReleaseIsRecommendedAndANightlyBuildIsATickAway) {
    serveWheels("0", {"--with-news"});
    open();
    advanceTo(VersionId);
    see("PyTorch 3.1.0 (CUDA 12.6)", "learnt");
    find("chooseMyself")->click();
    find("nightly")->click();
    see("PyTorch 3.1.0.dev", "nightly");
    find("recommended")->click();
    see("PyTorch 3.1.0 (CUDA 12.6)");
}

TEST_F(SlowWizardTest, AReleaseThatFailsIsReplacedByTheOneBeforeInOneClick) {
    serveWheels("0", {"--with-news"});
    qputenv("STAND_IN_TORCH", "bad-3.1.0+cu126");
    open();
    advanceTo(ProgressId);
    see("Not working yet", "learnt-failed");
    find("fallBack")->click();
    wizard.emplace(*session).show();
    see("computes correctly");
    EXPECT_EQ(session->outcome->build.versionOf("torch"), "2.14.1+cu126");
}

TEST_F(SlowWizardTest, ARadeonGetsAmdsBuild) {
    serveWheels("0", {"--with-news"});
    qputenv("STAND_IN_HIP", "gfx1201");
    open(Goal::SetUp, [](Session& fresh) {
        fresh.machine = pc({{.vendor = "amd", .name = "AMD Radeon RX 9070 XT", .pciId = "1002:7550"}}, "", Os::Linux);
    });
    advanceTo(GraphicsId);
    see("PyTorch can use your GPU", "radeon-gpu");
    advanceTo(VersionId);
    see("ROCm 10.2.0", "radeon-version");
    advanceTo(ProgressId);
    see("Stand-in gfx1201", "radeon-done");
}

TEST_F(SlowWizardTest, LibTorchIsFetchedAndItsExampleRuns) {
    serveWheels("0", {"--with-news"});
    open(Goal::SetUp, [](Session& fresh) { fresh.machine = pc({}, "", Os::Linux); });
    find("libTorch")->click();
    see("LibTorch 2.16.0 (CPU)", "libtorch");
    advanceTo(ProgressId);
    see("LibTorch computed 12 on cpu", "libtorch-done");
}

} // namespace
} // namespace torchsetup
