#include "packaging/archive.h"
#include "repository/git/address.h"
#include "repository/git/pack.h"
#include "repository/project_zip.h"
#include "repository/tree_writer.h"
#include "support/testing.h"

#include <random>

namespace torchsetup {
namespace {

TEST(RepositoryAddress, EverySpellingThatPeopleCopyNamesTheSameRepository) {
    for (const char* typed :
         {"https://git.example.com/lab/net", " https://git.example.com/lab/net.git/ ",
          "git@git.example.com:lab/net.git", "ssh://git@git.example.com:22/lab/net",
          "git+https://git.example.com/lab/net.git", "git.example.com/lab/net",
          "git clone --depth 1 --recursive https://git.example.com/lab/net.git",
          "\"https://git.example.com/lab/net?tab=readme#usage\"", "https://me:secret@git.example.com/lab/net"}) {
        EXPECT_EQ(parseRepositoryAddress(typed).value().shown(), "https://git.example.com/lab/net") << typed;
    }
    EXPECT_EQ(parseRepositoryAddress("https://git.example.com/lab/group/net/-/tree/fix/a/code").value().place,
              "fix/a/code");
    EXPECT_EQ(parseRepositoryAddress("https://git.example.com/lab/net/archive/refs/tags/v1.0.zip").value().place,
              "v1.0");
    EXPECT_EQ(parseRepositoryAddress("https://git.example.com/lab/net/-/archive/main/net-main.zip").value().place,
              "main");
    for (const char* typed :
         {"C:\\code\\net", "D:/a/b/c", "/home/me/a@b:c", "paper.v2/code/main.py", "net-main.zip", ""}) {
        EXPECT_FALSE(parseRepositoryAddress(typed)) << typed;
    }
}

TEST(TreeWriter, WritesNothingOutsideItsFolderAndMakesNoLinks) {
    const Scratch scratch;
    scratch.write("secret", "mine");
    TreeWriter writer(scratch.path("project"));
    const auto content = [](const auto& write) { return write("text"); };
    for (const QString& path :
         QStringList{"../out", "a/../../out", "a\\..\\..\\out", ".. /out", "C:/out", scratch.path("out")}) {
        EXPECT_EQ(errorCode(writer.addFile(path, content, {}, false)), "project-unsafe") << path.toStdString();
    }
    ASSERT_TRUE(writer.addFile("a/b..c", content, {}, false));
    ASSERT_TRUE(writer.addLink("a/same", "b..c"));
    ASSERT_TRUE(writer.addLink("leak", "../secret"));
    EXPECT_EQ(writer.finish().value(), QStringList{"leak"});
    EXPECT_EQ(readText(scratch.path("project/a/same"), kibibyte).value(), "text");
    EXPECT_FALSE(QFile::exists(scratch.path("out")));
}

// "hello\n", and a delta that makes "hello there\n" of it.
QByteArray smallPack() {
    const auto deflated = [](const QByteArray& data) { return qCompress(data).mid(4); };
    const QByteArray base = '\x36' + deflated("hello\n");
    return QByteArray("PACK\0\0\0\2\0\0\0\2", 12) + base + '\x6c' + static_cast<char>(base.size()) +
           deflated("\x06\x0c\x90\x05\x07 there\n");
}

TEST(GitPack, ADamagedPackNeverGivesOtherContent) {
    const QByteArray id = "c7c7da3c64e86c3270f2639a1379e67e14891b6a";
    const QByteArray whole = smallPack();
    GitPack pack(whole);
    ASSERT_TRUE(pack.readIndex({}));
    EXPECT_EQ(pack.find(id).value().content, "hello there\n");
    std::mt19937 random(3);
    for (int round = 0; round < 2000; ++round) {
        QByteArray bytes = whole.left(whole.size() - static_cast<qsizetype>(random() % 3));
        bytes[static_cast<qsizetype>(random() % bytes.size())] = static_cast<char>(random());
        GitPack damaged(bytes);
        if (const auto found = damaged.readIndex({}) ? damaged.find(id) : std::nullopt) {
            EXPECT_EQ(found->content, "hello there\n");
        }
    }
}

TEST(ProjectZip, OneThatWeWriteKeepsChineseNames) {
    const Scratch scratch;
    scratch.write("paper/数据/一.txt", "x");
    scratch.write("paper/a.py", "y");
    ASSERT_TRUE(zipFiles(scratch.path("p.zip"), "paper", scratch.path("paper"), {"数据/一.txt", "a.py"}, {}));
    ASSERT_TRUE(unpackProjectZip(scratch.path("p.zip"), scratch.path("out"), {}));
    EXPECT_EQ(scratch.read("out/数据/一.txt"), "x");
}

} // namespace
} // namespace torchsetup
