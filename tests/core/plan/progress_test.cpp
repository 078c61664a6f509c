#include "plan/progress.h"
#include "support/testing.h"

#include <random>

namespace torchsetup {
namespace {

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
