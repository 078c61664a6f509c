#include "base/result.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(TryAgain, IsNotOfferedWhereTheSameWouldHappen) {
    EXPECT_TRUE(diskFull("D:").value().canTryAgain());
    EXPECT_FALSE(wrongUsage("bad-name", {}, {}).value().canTryAgain());
    const Error ours = internalError(std::runtime_error("")).value();
    EXPECT_FALSE(ours.canTryAgain());
    EXPECT_THAT(ours.hint, testing::Not(Contains("again")));
}

} // namespace
} // namespace torchsetup
