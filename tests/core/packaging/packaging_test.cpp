#include "packaging/index_page.h"
#include "packaging/marker.h"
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

TEST(Marker, FollowsPrecedenceAndTheTarget) {
    const auto holds = [](const char* marker) { return evaluateMarker(marker, Os::Linux, v("3.9")); };
    EXPECT_EQ(evaluateMarker("extra == 'hf-transfer'", Os::Linux, v("3.9"), "HF_transfer"), true);
    EXPECT_EQ(holds("os_name == 'posix' or os_name == 'nt' and python_version > '3.10'"), true);
    EXPECT_EQ(holds("(os_name == 'posix' or os_name == 'nt') and python_version > '3.10'"), false);
    EXPECT_EQ(holds("os_name == 'nt' and os_name == 'nt' or 'lin' in sys_platform"), true);
    EXPECT_EQ(holds("extra == 'cudart'"), false);
    EXPECT_EQ(holds("touch ran"), std::nullopt);
}

TEST(Specifier, ComparesReleasesAsPipDoes) {
    for (const auto& [range, inside, outside] :
         std::vector<std::array<const char*, 3>>{{"~=2.1", "2.14.1", "3.0"},
                                                 {"~=2.1.0", "2.1.2", "2.2"},
                                                 {"==1.12", "1.12.0", "1.12.1"},
                                                 {"==1.1.*", "1.1.5", "1.12"},
                                                 {">=1.8, !=1.12.0", "1.12.1", "1.12"},
                                                 {"<2", "1.26.4", "2.0.0"}}) {
        const Specifier parsed = Specifier::parse(range).value_or(Specifier());
        EXPECT_TRUE(parsed.allows(v(inside)) && !parsed.allows(v(outside))) << range;
    }
}

PackageVersion pep440(const QString& text) {
    return PackageVersion::parse(text).value();
}

// packaging_cases.py wrote these answers, with the library that pip uses.
std::vector<QStringList> casesOfKind(const QString& kind) {
    std::vector<QStringList> cases;
    for (const QString& line : QString(readResource("tests/packaging_cases.tsv")).split('\n')) {
        if (line.startsWith(kind + '\t')) {
            cases.push_back(line.split('\t').mid(1));
        }
    }
    EXPECT_FALSE(cases.empty());
    return cases;
}

TEST(PackageVersion, IsOrderedAsPipOrdersIt) {
    const auto ranks = casesOfKind("rank");
    for (const QStringList& left : ranks) {
        for (const QStringList& right : ranks) {
            EXPECT_TRUE((pep440(left[0]) <=> pep440(right[0])) == (left[1].toInt() <=> right[1].toInt()))
                << (left[0] + ' ' + right[0]).toStdString();
        }
    }
    for (const char* text : {"", "soon", "1..2", "1.0+", "1.0rc1rc2"}) {
        EXPECT_FALSE(PackageVersion::parse(text)) << text;
    }
}

TEST(PackageVersion, OfADottedNumberIsWhatItsTextParsesTo) {
    for (const char* text : {"0", "1.0", "1.0.0", "2.14.1", "432.00", "1.2.3.4"}) {
        const auto version = PackageVersion::of(Version::parse(text).value_or(Version()));
        EXPECT_TRUE(version && *version == pep440(text) && version->text() == text && !version->isPrerelease() &&
                    version->releaseParts() == pep440(text).releaseParts())
            << text;
    }
    EXPECT_FALSE(PackageVersion::of(Version()));
}

TEST(Specifier, AllowsTheVersionsThatPipAllows) {
    const auto ranks = casesOfKind("rank");
    for (const QStringList& row : casesOfKind("range")) {
        const Specifier range = Specifier::parse(row[0]).value();
        for (size_t index = 0; index < ranks.size(); ++index) {
            EXPECT_EQ(range.allows(pep440(ranks[index][0])), row[1][index] == '1')
                << (ranks[index][0] + " in " + row[0]).toStdString();
        }
    }
}

TEST(Marker, HoldsWherePipSaysThatItDoes) {
    for (const QStringList& row : casesOfKind("marker")) {
        EXPECT_EQ(evaluateMarker(row[0], Os::Windows, v("3.10")), row[1] == "1") << row[0].toStdString();
    }
}

TEST(WheelName, FitsOnlyItsOwnPythonAndSystem) {
    EXPECT_TRUE(fits("torch-2.7.0+cu126-cp311-cp311-win_amd64.whl", Os::Windows, "3.11.9"));
    EXPECT_TRUE(fits("torch-1.12.1-cp37-cp37m-manylinux1_x86_64.whl", Os::Linux, "3.7"));
    EXPECT_TRUE(fits("torchvision-0.29.2-cp310-abi3-win_amd64.whl", Os::Windows, "3.12"));
    EXPECT_TRUE(fits("torch-2.7.0-1-cp311-none-win_amd64.whl", Os::Windows, "3.11"));
    EXPECT_FALSE(fits("torch-2.7.0-cp311-cp311-win_amd64.whl", Os::Windows, "3.12"));
    EXPECT_TRUE(fits("xformers-0.0.35-py39-none-win_amd64.whl", Os::Windows, "3.12"));
    EXPECT_FALSE(fits("xformers-0.0.35-py39-none-win_amd64.whl", Os::Windows, "3.8"));
    EXPECT_FALSE(fits("torch-2.7.0-cp313-cp313t-win_amd64.whl", Os::Windows, "3.13"));
    EXPECT_FALSE(fits("torch-2.7.0-cp311-cp311-manylinux_2_28_aarch64.whl", Os::Linux, "3.11"));
    EXPECT_FALSE(fits("torch-2.7.0-cp311-cp311-win_amd64.whl", Os::Linux, "3.11"));
}

TEST(IndexPage, ResolvesEachStyleOfLink) {
    const QByteArray hash(64, 'a');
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

TEST(IndexPage, IsAlsoReadAsJsonAndKnowsYankedFiles) {
    const QUrl page("https://mirror.invalid/simple/a/");
    const auto links = parseIndexPage(R"({"meta": {"api-version": "1.1"}, "files": [
{"filename": "a-1-py3-none-any.whl", "url": "../../f/a-1-py3-none-any.whl", "size": 5, "yanked": "broken",
 "hashes": {}, "requires-python": ">=3.10"},
{"filename": "a-2.tar.gz", "url": "a-2.tar.gz", "hashes": {}},
{"filename": "a-2-py3-none-any.whl", "url": "a-2-py3-none-any.whl", "hashes": {}, "yanked": false}]})",
                                      page);
    ASSERT_EQ(links.size(), 2);
    EXPECT_EQ(links[0].url.toEncoded(), "https://mirror.invalid/f/a-1-py3-none-any.whl");
    EXPECT_TRUE(links[0].isYanked && links[0].size == 5 && !links[0].pythons.allowsSeries(v("3.9")));
    EXPECT_FALSE(links[1].isYanked);
    EXPECT_TRUE(parseIndexPage(R"(<a href="a-1-py3-none-any.whl" data-yanked="">a</a>)", page).at(0).isYanked);
}

TEST(IndexPage, CannotPointAtLocalFilesOrOutOfAFolder) {
    EXPECT_THAT(parseIndexPage(R"(<a href="file:///a-1-py3-none-any.whl"></a><a href="..%5Ca-1-py3-none-any.whl"></a>)",
                               QUrl("https://mirror.invalid/")),
                testing::IsEmpty());
}

} // namespace
} // namespace torchsetup
