#include "base/credentials.h"
#include "packaging/wheel_file.h"
#include "project/read/pylock.h"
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

TEST(Credentials, AreEncodedOnceHoweverTheyAreTyped) {
    for (const char* typed : {"https://lab:p@ss 5%@index.example/a", "https://lab:p%40ss%205%25@index.example/a"}) {
        EXPECT_EQ(withEncodedCredentials(typed), "https://lab:p%40ss%205%25@index.example/a");
    }
}

TEST(Credentials, GoOnlyToTheServerThatTheyAreFor) {
    const auto passwordSentTo = [](const QString& link) {
        return withCredentialsOf(QUrl(link), QUrl("https://lab:p%40ss@index.example/simple/")).password();
    };
    EXPECT_EQ(passwordSentTo("https://index.example:443/a.whl"), "p@ss");
    for (const char* other :
         {"https://files.example/a.whl", "http://index.example/a.whl", "https://index.example:8/a.whl"}) {
        EXPECT_EQ(passwordSentTo(other), QString()) << other;
    }
}

} // namespace
} // namespace torchsetup
