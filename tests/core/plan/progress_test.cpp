#include "plan/progress.h"
#include "support/testing.h"

#include <random>

namespace torchsetup {
namespace {

// Reads it four times a second, as the wizard does, and gives each time that it promised.
std::vector<qint64> promisesWhile(DownloadMeter& meter, qint64& now, int seconds, qint64 bytesPerSecond) {
    std::vector<qint64> promises;
    for (int tick = 0; tick < 4 * seconds; ++tick) {
        meter.countReceived(bytesPerSecond / 4);
        if (const auto left = meter.readAt(now += 250).secondsLeft()) {
            promises.push_back(*left);
        }
    }
    return promises;
}

TEST(Meter, APauseOrAStallNeverPromisesHours) {
    using testing::Each;
    DownloadMeter meter;
    meter.update("torch", 0, 1000 * mebibyte, "a mirror");
    qint64 now = 0;
    EXPECT_THAT(promisesWhile(meter, now, 10, 10 * mebibyte),
                testing::AllOf(testing::SizeIs(testing::Gt(30)), Each(100)));
    EXPECT_THAT(promisesWhile(meter, now, 60, 0),
                testing::AllOf(testing::SizeIs(testing::Le(4)), Each(testing::Lt(130))));
    EXPECT_THAT(meter.readAt(now).describe(), testing::Not(Contains("/s")));
    EXPECT_THAT(promisesWhile(meter, now, 10, 10 * mebibyte),
                testing::AllOf(testing::SizeIs(testing::Gt(30)), Each(testing::Lt(130))));
}

TEST(Meter, WhatWasAlreadyHereIsNoDownload) {
    DownloadMeter meter;
    meter.expectAtLeast(1000);
    meter.countPresent("torch", 900);
    meter.update("numpy", 10, 50);
    const DownloadProgress progress = meter.read();
    EXPECT_EQ(std::tuple(progress.doneBytes, progress.totalBytes, progress.presentBytes), std::tuple(10, 100, 900));
}

std::vector<StepInfo> stepsOfAnInstall() {
    return {{.id = "download", .downloads = true}, {.id = "unpack", .unpacks = true}, {.id = "verify"}};
}

TEST(Progress, OneBarCoversDownloadingUnpackingAndChecking) {
    Progress progress(stepsOfAnInstall());
    progress.downloads().update("torch", 50, 100);
    EXPECT_DOUBLE_EQ(progress.status().fraction, 0.325);
    progress.set(0, Progress::State::Done);
    progress.countUnpacked(50);
    EXPECT_DOUBLE_EQ(progress.status().fraction, 0.75);
    progress.set(1, Progress::State::Done);
    {
        const Activities::Scope checking(progress.activities(), "Checking");
        EXPECT_DOUBLE_EQ(progress.status().fraction, 0.85);
        EXPECT_THAT(progress.status().activity, Contains("Checking (0:0"));
    }
    progress.set(2, Progress::State::Done);
    EXPECT_EQ(std::pair(progress.status().fraction, progress.status().activity), std::pair(1.0, QString()));
}

TEST(Progress, NeverGoesBackWhenFilesAreAddedOrStartAgain) {
    std::mt19937 random(16);
    Progress progress(stepsOfAnInstall());
    double last = 0;
    for (int change = 0; change < 200; ++change) {
        const auto size = static_cast<qint64>(random() % 1000 + 1);
        progress.downloads().update(QString::number(random() % 9), static_cast<qint64>(random()) % size, size);
        const double fraction = progress.status().fraction;
        EXPECT_THAT(fraction, testing::AllOf(testing::Ge(last), testing::Lt(0.65)));
        last = fraction;
    }
}

} // namespace
} // namespace torchsetup
