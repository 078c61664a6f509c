#include "environment/copy/copy.h"
#include "support/testing.h"
#include "system/file_tree.h"
#include "system/freed_space.h"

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

TEST(FreedSpace, AFileCountsOnceItsLastNameGoes) {
    const Scratch scratch;
    const QString shared = scratch.write("shared", "12345");
    ASSERT_TRUE(linkFile(shared, scratch.path("second")) && linkFile(shared, scratch.path("third")));
    FreedSpace space;
    EXPECT_EQ(space.add({shared, scratch.write("alike", "12345")}), 5);
    EXPECT_EQ(space.add({scratch.path("second")}), 0);
    EXPECT_EQ(space.add({scratch.path("third")}), 5);
}

} // namespace
} // namespace torchsetup
