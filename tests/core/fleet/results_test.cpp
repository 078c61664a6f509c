#include "fleet/results.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(LabReport, EveryCellStaysTextAndABadFileIsARow) {
    EXPECT_EQ(csvForExcel({{"=1+1", "0012", "3-14", "机房,\"1\"", "@a"}}),
              QByteArray("\xef\xbb\xbf") + R"("'=1+1","'0012","'3-14","机房,""1""","'@a")" + "\r\n");
    const Scratch scratch;
    ASSERT_TRUE(saveResult(scratch.path(), {.computer = "../机房1", .status = 3}));
    scratch.write("z.json", "{");
    const auto results = readResults(scratch.path());
    ASSERT_EQ(results->size(), 2);
    EXPECT_EQ(results->at(0).computer, "../机房1");
    EXPECT_EQ(results->at(1).code, "result-invalid");
}

} // namespace
} // namespace torchsetup
