#include "environment/cache/cache.h"
#include "packages/path_limit.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(Cache, IsNotClearedWhileInUseAndKeepsWhatIsNotOurs) {
    const Scratch scratch;
    const Scratch stick;
    for (const char* file : {"notes.txt", "wheels/b.whl", "conda/c", "tmp/d.lock", "tmp/d/e", "m/f", "helper/g"}) {
        scratch.write(file, "mine");
    }
    const QStringList before = scratch.contents();
    {
        const auto cache = Cache::open(scratch.path());
        ASSERT_TRUE(cache && (*cache)->copyIn(stick.write("a.whl", "12345"), scratch.path("wheels/a.whl")));
        EXPECT_EQ(errorCode((*cache)->emptyHelper()), "folder-not-empty");
        EXPECT_EQ(cacheSize(scratch.path()), 5);
        EXPECT_EQ(errorCode(clearCache(scratch.path(), {})), "cache-in-use");
    }
    EXPECT_TRUE(clearCache(scratch.path(), {}));
    EXPECT_EQ(scratch.contents(), before);
}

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
