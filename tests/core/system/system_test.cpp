#include "support/testing.h"
#include "system/file_tree.h"
#include "system/freed_space.h"
#include "system/process.h"
#include "system/question_pipe.h"
#include "system/quota.h"
#include "system/sha256.h"

#include <QCoreApplication>
#include <QUuid>

#include <csignal>
#include <future>
#include <thread>
#ifndef Q_OS_WIN
#include <unistd.h>
#endif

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
#else
// Ctrl+C goes to the whole process group, which a child belongs to for its first moment.
[[noreturn]] void startChildrenAmidInterrupts() {
    setsid();
    static const pid_t parent = getpid();
    std::signal(SIGINT, [](int) {
        if (getpid() != parent) {
            std::_Exit(1);
        }
    });
    std::thread([] {
        while (kill(0, SIGINT) == 0) {
            std::this_thread::sleep_for(20us);
        }
    }).detach();
    int failures = 0;
    for (int run = 0; run < 200; ++run) {
        const auto outcome = runProcess({"/bin/true"}, {});
        failures += outcome && outcome->end == ProcessOutcome::End::Exited && outcome->exitCode == 0 ? 0 : 1;
    }
    std::_Exit(failures);
}

TEST(ProcessDeathTest, OurHandlerOfInterruptsNeverRunsInAChild) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(startChildrenAmidInterrupts(), testing::ExitedWithCode(0), "");
}

TEST(Process, AChildCanBeSignalled) {
    EXPECT_EQ(runProcess({"/bin/sh", {"-c", "kill -TERM $$"}}, {})->end, ProcessOutcome::End::Crashed);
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

TEST(FreedSpace, AFileCountsOnceItsLastNameGoes) {
    const Scratch scratch;
    const QString shared = scratch.write("shared", "12345");
    ASSERT_TRUE(linkFile(shared, scratch.path("second")) && linkFile(shared, scratch.path("third")));
    FreedSpace space;
    EXPECT_EQ(space.add({shared, scratch.write("alike", "12345")}), 5);
    EXPECT_EQ(space.add({scratch.path("second")}), 0);
    EXPECT_EQ(space.add({scratch.path("third")}), 5);
}

TEST(Quota, BothToolsAreRead) {
    const auto room =
        parseQuotas("Disk quotas for user li (uid 1000): \n"
                    "     Filesystem  blocks   quota   limit   grace   files   quota   limit   grace\n"
                    "          /home    9000   10000   12000             150       0       0        \n"
                    "          /over   11000*  10000   12000   6days     150       0       0        \n"
                    "          /free     500       0       0               1       0       0        \n"
                    "/lustre/a/long/name\n                   1000       0    3000       -      12 0 0 -\n");
    EXPECT_EQ(room, (QMap<QString, qint64>{
                        {"/home", 1000 * kibibyte}, {"/over", 0}, {"/lustre/a/long/name", 2000 * kibibyte}}));
}

TEST(QuestionPipe, AnswersOneAskerAfterAnother) {
    const QString name = QUuid::createUuid().toString(QUuid::Id128);
    QuestionPipe pipe(name);
    for (const char* question : {"yes/no", "password"}) {
        auto asker = std::async(std::launch::async, QuestionPipe::ask, name, question);
        while (asker.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
            if (const auto asked = pipe.takeQuestion()) {
                pipe.answer(asked->toUpper());
            }
        }
        EXPECT_EQ(asker.get(), QByteArray(question).toUpper());
    }
}

TEST(FileTree, ARootHoldsAllOfItsDrive) {
    EXPECT_TRUE(isAtOrBelow("E:/train.py", "E:/"));
    EXPECT_FALSE(isAtOrBelow("E:/net-tools", "E:/net"));
}

} // namespace
} // namespace torchsetup
