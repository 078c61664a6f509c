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

TEST(Credentials, AGitRefIsNeverTakenForTheHost) {
    for (const QString address :
         {"git+ssh://git@git.example/o/r.git@4.5.5.64", "git+ssh://git@git.example/o/r.git@v1.0.beta",
          "https://git.example:8443/o/r.git@v0.2.dev"}) {
        EXPECT_EQ(withEncodedCredentials(address), address);
    }
}

} // namespace
} // namespace torchsetup
