#include "remote/address.h"
#include "remote/stream.h"
#include "support/testing.h"

#include <random>

namespace torchsetup {
namespace {

TEST(SshAddress, IsReadAsPeoplePasteIt) {
    for (const char* typed : {"root@gpu.lab.cn:2222", " ssh -p 2222 root@gpu.lab.cn\n", "ssh root@gpu.lab.cn -p 2222",
                              "ssh://root@gpu.lab.cn:2222/", "root＠gpu.lab.cn：２２２２"}) {
        EXPECT_EQ(parseSshAddress(typed).value().shown(), "root@gpu.lab.cn:2222") << typed;
    }
    EXPECT_EQ(parseSshAddress("li@[fe80::1]:22").value().name, "li@fe80::1");
    EXPECT_EQ(parseSshAddress("实验室").value().name, "实验室");
    for (const char* typed : {"", "-oProxyCommand=x", "a b", "a;b", "`a`", "a:0", "a:99999", "me@-x", "a\nb"}) {
        EXPECT_EQ(errorCode(parseSshAddress(typed)), "bad-host") << typed;
    }
}

TEST(Stream, MessagesSurviveAGreetingAndAnyCuts) {
    const QByteArray binary("{\"type\": \"no\"}\n\0\r\n", 18);
    const QByteArray all =
        "Welcome!\n{}\n" + Message{{{"type", "a"}}, binary}.encode() + Message{{{"type", "b"}}}.encode();
    std::mt19937 random(1);
    for (int round = 0; round < 100; ++round) {
        MessageReader reader;
        QByteArrayList read;
        for (qsizetype at = 0, size = 0; at < all.size(); at += size) {
            size = 1 + static_cast<qsizetype>(random() % 9);
            reader.add(all.mid(at, size));
            while (const auto message = reader.take()) {
                read << message->type().toUtf8() << message->payload;
            }
        }
        ASSERT_EQ(read, (QByteArrayList{"a", binary, "b", ""}));
        ASSERT_EQ(reader.otherText(), "Welcome!\n{}\n");
    }
}

} // namespace
} // namespace torchsetup
