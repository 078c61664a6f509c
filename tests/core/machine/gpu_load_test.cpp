#include "machine/gpu_load.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(GpuLoad, ReadsEachCardEvenOneThatHidesItsLoad) {
    const auto cards =
        parseGpuLoad("NVIDIA H100 80GB HBM3, 2, 0, 81559\r\nGeForce GT 730, [N/A], 300, 2048\nNo devices\n");
    ASSERT_EQ(cards.size(), 2);
    EXPECT_EQ(cards[0].percent, 2);
    EXPECT_EQ(cards[0].totalBytes, 81559 * mebibyte);
    EXPECT_EQ(cards[1].percent, std::nullopt);
    EXPECT_EQ(cards[1].usedBytes, 300 * mebibyte);
}

} // namespace
} // namespace torchsetup
