#include "doctor/remedy.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

Remedy remedyFor(const QString& torch, const QString& failedCheck, const QString& cause,
                 const TorchRequest& request = {}) {
    Verification found{.checks = {{failedCheck, Check::Status::Fail}},
                       .causes = {causeWithCode(shippedCatalog(), cause)}};
    found.inventory = {
        .python = v("3.11"),
        .distributions = {{"torch", torch, {}, true}, {"torchvision", "0.1.0", {}, true}, {"numpy", "2.1.0"}},
        .condaRecords = {{"numpy"}, {"mkl"}}};
    return chooseRemedy(found, request, shippedCatalog(), Os::Windows);
}

TEST(Remedy, IsTheSmallestThatFitsTheCause) {
    const Build partner = remedyFor("2.7.0+cu126", "torchvision", "torchvision-mismatch").sameBuild.value_or(Build());
    EXPECT_EQ(partner.packageNames(), QStringList{"torchvision"});
    EXPECT_EQ(partner.versionOf("torchvision"), "0.22.0+cu126");
    EXPECT_EQ(remedyFor("2.2.2+cpu", "numpy", "numpy-abi-mismatch").requirements, QStringList{"numpy<2"});
    EXPECT_EQ(remedyFor("2.7.0+cu126", "openmp", "numpy-crashes").requirements, QStringList{"numpy<2.5.2"});
    EXPECT_EQ(remedyFor("2.7.0+cu126", "openmp", "openmp-duplicate-runtime").reinstalls, QStringList{"numpy==2.1.0"});
    EXPECT_EQ(remedyFor("2.5.1+cpu", "build-fit", "cpu-only-build").newBuild.front().torch.value_or(Version()).text(),
              "2.5.1");
    EXPECT_EQ(
        remedyFor("2.4.0+cu121", "import", "fbgemm-missing-libomp").newBuild.front().torch.value_or(Version()).text(),
        "2.4");
    EXPECT_EQ(remedyFor("2.5.1", "build-fit", "cpu-only-build").reinstalls, QStringList{"numpy==2.1.0"});
    EXPECT_TRUE(remedyFor("2.7.0+cu126", "device", "no-nvidia-driver").isEmpty());
}

TEST(Remedy, InstallsAMissingLibraryAndNotTorchAgain) {
    Verification found{.checks = {{"import", Check::Status::Fail}},
                       .causes = {causeWithCode(shippedCatalog(), "library-not-loaded")}};
    found.inventory = {.python = v("3.12"), .distributions = {{"torch", "2.16.0+cu132", {}, true}}};
    EXPECT_TRUE(chooseRemedy(found, {}, shippedCatalog(), Os::Windows).sameBuild);
    found.inventory.unmetNeeds = {"nvidia-cublas==13.4.1.3"};
    const Remedy remedy = chooseRemedy(found, {}, shippedCatalog(), Os::Windows);
    EXPECT_EQ(remedy.missing, found.inventory.unmetNeeds);
    EXPECT_FALSE(remedy.sameBuild);
}

TEST(Remedy, NeverInstallsIntoTheWrongInterpreter) {
    const TorchRequest request{.torch = v("2.5")};
    EXPECT_FALSE(remedyFor("", "import", "torch-not-installed", request).isEmpty());
    EXPECT_TRUE(remedyFor("", "import", "wrong-interpreter", request).isEmpty());
}

} // namespace
} // namespace torchsetup
