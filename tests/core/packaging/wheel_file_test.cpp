#include "packaging/wheel_file.h"
#include "support/testing.h"

#include <QRandomGenerator>

namespace torchsetup {
namespace {

TEST(WheelFile, ItsOwnMetadataIsReadFromTheTailOrElseFromTheWhole) {
    const Scratch scratch;
    ASSERT_TRUE(writeWheel(scratch.path("pip-1-py3-none-any.whl"), {{"METADATA", "Name: pip"}}));
    const QString name = "my_env-2.0-py3-none-any.whl";
    QByteArray noise(wheelTailBytes, 0);
    std::ranges::generate(noise, [random = QRandomGenerator(1)]() mutable { return static_cast<char>(random()); });
    ASSERT_TRUE(writeZip(scratch.path(name), {{"A/pip.whl", scratch.read("pip-1-py3-none-any.whl")},
                                              {"My.Env-2.0.dist-info/METADATA", "Name: my-env"},
                                              {"z.bin", noise}}));
    const QByteArray whole = scratch.read(name);
    EXPECT_EQ(readWheelInfoInTail(name, whole.sliced(10), "METADATA"), "Name: my-env");
    EXPECT_EQ(readWheelInfoInTail(name, whole.last(wheelTailBytes), "METADATA"), std::nullopt);
    EXPECT_EQ(readWheelInfoInTail(name, whole.first(whole.indexOf("info/METADATA", whole.indexOf("My.Env")) + 15),
                                  "METADATA"),
              std::nullopt);
    EXPECT_EQ(readWheelInfo(scratch.path(name), "METADATA"), "Name: my-env");
}

TEST(WheelFile, ACopyLeavesOutAndReplacesMembers) {
    const Scratch scratch;
    ASSERT_TRUE(writeZip(scratch.path("a.zip"), {{"kept", "1"}, {"empty", ""}, {"large", "2"}, {"RECORD", "old"}}));
    ASSERT_TRUE(copyZip(scratch.path("a.zip"), scratch.path("b.zip"), {"large"}, {{"RECORD", "new"}}, {}));
    const Scratch out;
    ASSERT_TRUE(extractArchive(scratch.path("b.zip"), [&](const QString& path) { return out.path(path); }));
    EXPECT_EQ(out.contents(), (QStringList{"RECORD=new", "empty=", "kept=1"}));
}

} // namespace
} // namespace torchsetup
