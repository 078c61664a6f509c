#include "base/credentials.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(Credentials, LeaveNoTraceWhateverTheyHold) {
    for (const QString secret : {"plain", "p@ss@word", "two words", "a/b#c?d", "密码", "50%25:x", "it's"}) {
        for (const QString user : {"sam", "sam@lab.example"}) {
            const QString address = "https://" + user + ':' + secret + "@mirror.example/simple";
            EXPECT_EQ(withoutCredentials("Could not reach " + withEncodedCredentials(address) + " today"),
                      "Could not reach https://mirror.example/simple today");
            EXPECT_EQ(withoutCredentials("pkg @ " + address), "pkg @ https://mirror.example/simple");
            EXPECT_EQ(QUrl(withEncodedCredentials(address)).host(), "mirror.example") << address.toStdString();
        }
    }
    EXPECT_EQ(withoutCredentials("git+https://host.example/a/b.git@v1"), "git+https://host.example/a/b.git@v1");
}

} // namespace
} // namespace torchsetup
