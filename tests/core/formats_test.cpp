#include "formats/index_page.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

bool fits(const QString& fileName, Os os, const QString& python) {
    return WheelName::parse(fileName).value_or(WheelName()).fits(os, v(python));
}

TEST(Version, ComparesAsNumbersAndKeepsItsZeros) {
    EXPECT_LT(v("2.9.1"), v("2.10.0"));
    EXPECT_EQ(v("580"), v("580.0"));
    EXPECT_EQ(v("432.00").text(), "432.00");
    EXPECT_TRUE(v("2.1").covers(v("2.1.2")));
    EXPECT_FALSE(v("2.1").covers(v("2.10.0")));
    EXPECT_FALSE(Version::parse("2.5rc1"));
}

TEST(WheelName, FitsOnlyItsOwnPythonAndSystem) {
    EXPECT_TRUE(fits("torch-2.7.0+cu126-cp311-cp311-win_amd64.whl", Os::Windows, "3.11.9"));
    EXPECT_TRUE(fits("torch-1.12.1-cp37-cp37m-manylinux1_x86_64.whl", Os::Linux, "3.7"));
    EXPECT_TRUE(fits("torchvision-0.29.2-cp310-abi3-win_amd64.whl", Os::Windows, "3.12"));
    EXPECT_TRUE(fits("torch-2.7.0-1-cp311-none-win_amd64.whl", Os::Windows, "3.11"));
    EXPECT_FALSE(fits("torch-2.7.0-cp311-cp311-win_amd64.whl", Os::Windows, "3.12"));
    EXPECT_FALSE(fits("torch-2.7.0-cp313-cp313t-win_amd64.whl", Os::Windows, "3.13"));
    EXPECT_FALSE(fits("torch-2.7.0-cp311-cp311-manylinux_2_28_aarch64.whl", Os::Linux, "3.11"));
    EXPECT_FALSE(fits("torch-2.7.0-cp311-cp311-win_amd64.whl", Os::Linux, "3.11"));
}

TEST(IndexPage, ResolvesEachStyleOfLink) {
    const QString hash(64, 'a');
    const auto links = parseIndexPage(
        R"(<a href="../">up</a><a data-x="1" href="/whl/cu126/a-1%2Bcu126-py3-none-any.whl#sha256=)" + hash + R"(">a</a>
           <A HREF='b-1&#43;cu126-py3-none-any.whl'>b</A> <a href=https://other.invalid/c-1+cpu-py3-none-any.whl>c</a>)",
        QUrl("https://mirror.invalid/whl/cu126/"));
    ASSERT_EQ(links.size(), 3);
    EXPECT_EQ(links[0].sha256, hash);
    EXPECT_EQ(links[0].url.toEncoded(), "https://mirror.invalid/whl/cu126/a-1%2Bcu126-py3-none-any.whl");
    EXPECT_EQ(links[1].fileName, "b-1+cu126-py3-none-any.whl");
    EXPECT_EQ(links[1].url.toEncoded(), "https://mirror.invalid/whl/cu126/b-1%2Bcu126-py3-none-any.whl");
    EXPECT_EQ(links[2].url.toEncoded(), "https://other.invalid/c-1%2Bcpu-py3-none-any.whl");
}

TEST(IndexPage, CannotPointAtLocalFilesOrOutOfAFolder) {
    EXPECT_THAT(parseIndexPage(R"(<a href="file:///a-1-py3-none-any.whl"></a><a href="..%5Ca-1-py3-none-any.whl"></a>)",
                               QUrl("https://mirror.invalid/")),
                testing::IsEmpty());
}

} // namespace
} // namespace torchsetup
