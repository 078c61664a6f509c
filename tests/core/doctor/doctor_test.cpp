#include "base/json.h"
#include "doctor/checks/gpu_checks.h"
#include "doctor/report.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

QString fit(const char* torchFacts, const MachineProfile& machine, bool cpuWasChosen = false) {
    Verification verification;
    VerificationBuilder builder(verification, shippedCatalog());
    const QString devices =
        checkBuildFit(builder, parseJson(torchFacts), hardwareOf(machine, shippedCatalog()), cpuWasChosen);
    return verification.ok() ? devices : verification.causes.front().code;
}

TEST(BuildFit, NamesWhatDoesNotFit) {
    const char* cuda13 = R"({"cuda": "13.0", "kernels": ["sm_75", "sm_86", "sm_90a", "compute_90"]})";
    EXPECT_EQ(fit(cuda13, pc({card("RTX 4060", "8.9")}, "581.57")), "cuda");
    EXPECT_EQ(fit(cuda13, pc({card("RTX 4060", "8.9")}, "560.94")), "driver-too-old");
    EXPECT_EQ(fit(cuda13, pc({card("RTX 4060", "8.9")}, "")), "no-nvidia-driver");
    EXPECT_EQ(fit(cuda13, pc({card("GTX 1060", "6.1")}, "581.57")), "gpu-too-old-for-build");
    EXPECT_EQ(fit(cuda13, pc({card("RTX 5070", "12.0")}, "581.57")), "gpu-too-new-for-build");
    EXPECT_EQ(fit(cuda13, pc({}, "")), "cpu");
    EXPECT_EQ(fit("{}", pc({card("RTX 4060", "8.9")}, "581.57")), "cpu-only-build");
    EXPECT_EQ(fit("{}", pc({card("RTX 4060", "8.9")}, "581.57"), true), "cpu");
}

#ifdef Q_OS_LINUX
TEST(Probe, AHangIsLaidAtItsCheckAndTheRestGoOn) {
    const Scratch scratch;
    const QString script = scratch.write("probe.sh", R"(shift
        for check; do
            echo "@@torch-setup {\"check\": \"$check\"}"
            [ $check = slow ] && sleep 60
            echo "@@torch-setup {\"check\": \"$check\", \"facts\": {}}"
        done)");
    const Command shell{.program = "/bin/sh", .timeout = std::chrono::seconds(6)};
    ProbeAnswers answers = *runProbeChecks(shell, script, "cpu", {"first", "slow", "last"}, {});
    EXPECT_EQ(answers.size(), 3);
    EXPECT_TRUE(answers["first"].passed() && answers["last"].passed());
    EXPECT_THAT(answers["slow"].error, Contains("stopped responding"));
}
#endif

TEST(RoomForWorkers, WarnsBeforeThePageFileRunsOut) {
    Verification verification;
    VerificationBuilder builder(verification, shippedCatalog());
    checkRoomForWorkers(builder, 4 * gibibyte, true);
    checkRoomForWorkers(builder, 4 * gibibyte, false);
    EXPECT_EQ(verification.checks[0].status, Check::Status::Warn);
    EXPECT_EQ(verification.checks[1].status, Check::Status::Pass);
}

TEST(Report, LeavesOutTheUsersNameAndKeepsOutsideTextFenced) {
    EXPECT_EQ(
        withoutUserName(
            R"(C:\Users\Li Lei\a C:\\Users\\ZHANGS~1\\b D:\张三\c file:///%E5%BC%A0%E4%B8%89/ library li https://u:p@h/)",
            {"张三", "li"}),
        R"(C:\Users\<user>\a C:\\Users\\<user>\\b D:\<user>\c file:///<user>/ library <user> https://h/)");
    EXPECT_THAT(makeReport({}, "env", {}, "```\n# not a heading"), Contains("````\n```\n# not a heading\n````"));
}

TEST(Cudnn, IsThatOfTheReleaseOfTorch) {
    const auto cudnnOf = [](const char* cuda, const char* torch) {
        return shippedCatalog().toolkits.find(v(cuda), v(torch)).value().cudnn.value().firstTwoParts();
    };
    EXPECT_EQ(cudnnOf("12.6", "2.7.1"), v("9.5"));
    EXPECT_EQ(cudnnOf("12.8", "2.9.1"), v("9.10"));
    EXPECT_EQ(cudnnOf("13.0", "2.11.0"), v("9.19"));
    EXPECT_EQ(cudnnOf("13.0", "2.13.0"), v("9.20"));
    EXPECT_EQ(cudnnOf("13.2", "2.15.0"), v("9.26"));
}

TEST(Cudnn, AnOldCardThatOnlyWeHideIsWarnedOf) {
    const auto warningsFor = [](int cudnn) {
        Verification verification;
        VerificationBuilder builder(verification, shippedCatalog());
        checkCardsLeftOut(builder, pc({card("GTX 1060", "6.1"), card("RTX 4060", "8.9")}, "580.10"), cudnn, "1");
        return verification.checks;
    };
    EXPECT_TRUE(warningsFor(91002).empty());
    EXPECT_THAT(warningsFor(92400).at(0).detail, Contains("CUDA_VISIBLE_DEVICES=1"));
}

} // namespace
} // namespace torchsetup
