#include "setup/treatment.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

Treatment treat(const QString& torch, const QString& failedCheck, const QString& cause) {
    Verification found{.checks = {{failedCheck, Check::Status::Fail}}, .causes = {causeWithCode(cause)}};
    found.inventory = {
        .python = v("3.11"),
        .distributions = {{"torch", torch, {}, true}, {"torchvision", "0.1.0", {}, true}, {"numpy", "2.1.0"}},
        .condaRecords = {{"numpy"}, {"mkl"}}};
    return prescribe(found, {}, shippedCatalog(), Os::Windows);
}

TEST(Treatment, IsTheSmallestThatFitsTheCause) {
    const Build partner = treat("2.7.0+cu126", "torchvision", "torchvision-mismatch").sameBuild.value_or(Build());
    EXPECT_EQ(partner.packages(), QStringList{"torchvision"});
    EXPECT_EQ(partner.torchvision, "0.22.0+cu126");
    EXPECT_EQ(treat("2.2.2+cpu", "numpy", "numpy-abi-mismatch").requirements, QStringList{"numpy<2"});
    EXPECT_EQ(treat("2.7.0+cu126", "openmp", "numpy-crashes").requirements, QStringList{"numpy<2.5.2"});
    EXPECT_EQ(treat("2.7.0+cu126", "openmp", "openmp-duplicate-runtime").reinstalls, QStringList{"numpy==2.1.0"});
    EXPECT_EQ(treat("2.5.1+cpu", "build-fit", "cpu-only-build").newBuild.front().torch.value_or(Version()).text(),
              "2.5.1");
    EXPECT_EQ(treat("2.4.0+cu121", "import", "fbgemm-missing-libomp").newBuild.front().torch.value_or(Version()).text(),
              "2.4");
    EXPECT_EQ(treat("2.5.1", "build-fit", "cpu-only-build").reinstalls, QStringList{"numpy==2.1.0"});
    EXPECT_TRUE(treat("2.7.0+cu126", "device", "no-nvidia-driver").isEmpty());
    EXPECT_TRUE(treat("", "import", "wrong-interpreter").isEmpty());
}

} // namespace
} // namespace torchsetup
