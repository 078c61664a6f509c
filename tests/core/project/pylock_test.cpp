#include "project/read/pylock.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(Pylock, GivesWheelsByAddressOrPathAndNoneForASource) {
    const auto packages = parsePylock(R"(
[[packages]]
name = "a"
wheels = [{ url = "https://index.example/a-1-py3-none-any.whl", size = 7, hashes = { sha256 = "ab" } }]
[[packages]]
name = "b"
archive = { path = "../张三/b-1-py3-none-any.whl" }
[[packages]]
name = "c"
archive = { url = "https://index.example/c.tar.gz" }
)",
                                      "/locks");
    ASSERT_EQ(packages.size(), 3U);
    const LockedFile& first = packages[0].wheels.at(0);
    EXPECT_EQ(std::tuple(first.url.fileName(), first.sha256, first.size), std::tuple("a-1-py3-none-any.whl", "ab", 7));
    EXPECT_EQ(packages[1].wheels.at(0).url.toLocalFile(), "/张三/b-1-py3-none-any.whl");
    EXPECT_TRUE(packages[2].wheels.empty());
}

} // namespace
} // namespace torchsetup
