#include "environment/integration/pip_settings.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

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

} // namespace
} // namespace torchsetup
