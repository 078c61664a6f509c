#include "environment/integration/editor_settings.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

QByteArray withPython(const QByteArray& settings) {
    const auto changed = withSetting(settings, "py", "D:\\环境");
    return changed ? changed->first + '|' + changed->second.toUtf8() : "refused";
}

TEST(EditorSettings, OnlyTheOneKeyChanges) {
    EXPECT_EQ(withPython(""), "{\n    \"py\": \"D:\\\\环境\"\n}\n|");
    EXPECT_EQ(withPython("\xef\xbb\xbf{\r\n    // \"py\": \"a\"\r\n    \"x\": {\"py\": 1},\r\n}"),
              "\xef\xbb\xbf{\r\n    \"py\": \"D:\\\\环境\",\r\n    // \"py\": \"a\"\r\n    \"x\": {\"py\": 1},\r\n}|");
    EXPECT_EQ(withPython("{\"url\": \"a//b\", /* 我的 */ \"py\": \"C:\\\\旧\" }"),
              "{\"url\": \"a//b\", /* 我的 */ \"py\": \"D:\\\\环境\" }|C:\\旧");
}

TEST(EditorSettings, WhatIsNoObjectIsLeftAlone) {
    for (const QByteArray& settings :
         QByteArrayList{"[]", "{\"a\": {}", "{\"py\": []}", QByteArray("\xff\xfe{\0}\0", 6)}) {
        EXPECT_EQ(withPython(settings), "refused") << settings.toStdString();
    }
}

} // namespace
} // namespace torchsetup
