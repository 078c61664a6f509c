#include "environment/copy/copy.h"
#include "environment/copy/relocation.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

using namespace Qt::Literals::StringLiterals;

TEST(Relocation, ACompiledFileKeepsItsLengthAndEachStringItsPlace) {
    const QByteArray before = "\x7f"
                              "A\0/old/lib:/old/x\0\0\0\0\0\0\0next\0"_ba;
    EXPECT_EQ(withPrefixReplaced(before, "/old", "/longer"), "\x7f"
                                                             "A\0/longer/lib:/longer/x\0next\0"_ba);
    EXPECT_EQ(withPrefixReplaced(before, "/old", "/o"), "\x7f"
                                                        "A\0/o/lib:/o/x\0\0\0\0\0\0\0\0\0\0\0next\0"_ba);
    EXPECT_EQ(withPrefixReplaced(before, "/old", "/longest"), std::nullopt);
    EXPECT_EQ(withPrefixReplaced("home=/old\n", "/old", "/old-copy"), "home=/old-copy\n"_ba);
}

} // namespace
} // namespace torchsetup
