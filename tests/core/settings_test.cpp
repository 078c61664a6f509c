#include "base/credentials.h"
#include "environment/integration/pip_settings.h"
#include "resolve/hardware.h"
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

TEST(PipSettings, AreAsTheUserSavedThemOnceOurIndexIsTakenBack) {
    for (const QByteArray saved :
         {"# mine\n[global]\ntimeout = 5 \n; 注释\n", "\xef\xbb\xbf# mine\r\n[install]\r\nuser: no\r\n",
          "# \xd7\xa2\xca\xcd in GBK\n[global]\ntrusted-host = a\n    b\n"}) {
        const Scratch scratch;
        const QString name = QFileInfo(pipSettingsPath(scratch.path())).fileName();
        QFile::setPermissions(scratch.write(name, saved), QFile::ReadOwner | QFile::WriteOwner);
        const auto permissions = QFile::permissions(scratch.path(name));
        const PipSettings settings(scratch.path(), scratch.path());
        const auto added = settings.setIndex(QUrl("http://mirror.example/simple"));
        ASSERT_TRUE(added);
        EXPECT_THAT(scratch.read(name), Contains("index-url = http://mirror.example/simple"));
        ASSERT_TRUE(settings.unsetIndex(*added));
        EXPECT_EQ(scratch.read(name), saved);
        EXPECT_EQ(QFile::permissions(scratch.path(name)), permissions);
    }
}

TEST(ChosenGpu, IsFoundByWhatItIsAndNeverHidesAGoodCard) {
    const Gpu old = card("NVIDIA GeForce GTX 1060", "6.1");
    const Gpu good = card("NVIDIA GeForce RTX 4060", "8.9");
    const auto cardsOf = [](const std::vector<Gpu>& gpus, const GpuId& id) {
        return hardwareOf(pc(gpus, "582.66"), shippedCatalog(), id).cardNames();
    };
    const GpuId chosen = idOfGpu(pc({old, good}, "582.66"), 1);
    EXPECT_EQ(cardsOf({good, old}, chosen), good.name);
    EXPECT_EQ(cardsOf({old}, chosen), old.name);
    EXPECT_EQ(cardsOf({good}, GpuId{.ordinal = 1}), good.name);
}

} // namespace
} // namespace torchsetup
