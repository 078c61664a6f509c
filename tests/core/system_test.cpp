#include "support/testing.h"
#include "system/process.h"
#include "system/sha256.h"

#include <QCoreApplication>

#include <future>

namespace torchsetup {
namespace {

using namespace std::chrono_literals;

Command self(const QStringList& arguments) {
    return {QCoreApplication::applicationFilePath(), QStringList{"--child"} + arguments};
}

TEST(Process, PassesArgumentsAsTextAndReturnsTheExitCode) {
    const QStringList awkward{"a b", "\"quoted\"", "%PATH% & $HOME", "张三\\"};
    const auto outcome = runProcess(self(QStringList{"echo"} + awkward), {});
    ASSERT_TRUE(outcome);
    EXPECT_EQ(outcome->output, awkward.join('|'));
    EXPECT_EQ(outcome->exitCode, 7);
}

TEST(Process, CancellingEndsTheGrandchildToo) {
    const Scratch scratch;
    const std::stop_source stop;
    auto running =
        std::async(std::launch::async, runProcess, self({"parent", scratch.path("ticks")}), Task{stop.get_token()});
    while (!QFile::exists(scratch.path("ticks")) && running.wait_for(10ms) != std::future_status::ready) {
    }
    std::stop_source(stop).request_stop();
    EXPECT_EQ(errorCode(running.get()), "cancelled");
    std::this_thread::sleep_for(50ms);
    const QByteArray ticks = scratch.read("ticks");
    std::this_thread::sleep_for(200ms);
    EXPECT_EQ(scratch.read("ticks"), ticks);
}

TEST(Process, AHangEndsAtTheTimeout) {
    const Scratch scratch;
    Command command = self({"tick", scratch.path("ticks")});
    command.timeout = 100ms;
    EXPECT_EQ(runProcess(command, {})->end, ProcessOutcome::End::TimedOut);
}

#ifdef Q_OS_WIN
TEST(Process, OutputAfterALongSilenceIsNotLost) {
    EXPECT_EQ(runProcess(self({"sparse"}), {})->output.size(), 3000002);
}
#endif

TEST(Process, AMissingProgramIsAnError) {
    EXPECT_EQ(errorCode(runProcess({Scratch().path("absent.exe")}, {})), "program-not-started");
}

TEST(Sha256, MatchesThePublishedVectorWhenFedInPieces) {
    Sha256 hash;
    hash.add("a");
    hash.add("bc");
    EXPECT_EQ(hash.finish(), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

} // namespace
} // namespace torchsetup
