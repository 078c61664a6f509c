#include "download/download_meter.h"
#include "support/testing.h"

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

} // namespace
} // namespace torchsetup
