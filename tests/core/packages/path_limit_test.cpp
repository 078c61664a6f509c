#include "packages/path_limit.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(LongestPath, CountsStagingTheReleaseAndWhatCondaUnpacks) {
    const QString envs = "C:/Users/Administrator/AppData/Local/miniconda3/envs";
    const auto longest = [&](const QString& torch, CondaUse conda) {
        return longestPathFor(envs + "/pytorch", envs + "/.torch-setup-cache", {v(torch), conda},
                              shippedCatalog().packages.longestPaths);
    };
    EXPECT_EQ(longest("2.16.0", CondaUse::None), 229);
    EXPECT_EQ(longest("2.16.0", CondaUse::Toolkit), 231);
    EXPECT_EQ(longest("2.13.0", CondaUse::Python), 269);
    EXPECT_EQ(longest("2.5.1", CondaUse::Torch), 264);
}

} // namespace
} // namespace torchsetup
