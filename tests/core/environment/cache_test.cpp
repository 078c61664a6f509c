#include "environment/cache/cache.h"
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

} // namespace
} // namespace torchsetup
