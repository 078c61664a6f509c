#include "packaging/archive.h"
#include "packaging/ranged_zip.h"
#include "packaging/torch_headers.h"
#include "support/testing.h"

#include <random>

namespace torchsetup {
namespace {

std::optional<QByteArray> memberOf(const QByteArray& zip, const QString& path) {
    const auto opened =
        RangedZip::open(zip.size(), [&](qint64 begin, qint64 end) { return zip.mid(begin, end - begin); });
    return opened ? opened->member(QRegularExpression(path)) : std::nullopt;
}

TEST(RangedZip, GivesAMemberWholeOrNotAtAllHoweverTheFileIsDamaged) {
    const Scratch scratch;
    ASSERT_TRUE(
        writeZip(scratch.path("a.zip"), {{"a/first", "one"}, {"b/large", QByteArray(70'000, 'x')}, {"c/last", "two"}}));
    const QByteArray zip = scratch.read("a.zip");
    EXPECT_EQ(memberOf(zip, "first"), "one");
    EXPECT_EQ(memberOf(zip, "absent"), "");
    std::mt19937 random(20261229);
    for (int round = 0; round < 500; ++round) {
        QByteArray damaged = zip;
        const auto place = static_cast<qsizetype>(random() % 300);
        damaged[round % 2 == 0 ? place : zip.size() - 1 - place] = static_cast<char>(random());
        const QByteArray found = memberOf(round % 7 == 0 ? damaged.chopped(place) : damaged, "first").value_or("");
        EXPECT_TRUE(found == "one" || found.isEmpty()) << round;
    }
}

TEST(TorchHeaders, CountOnlyCompiledKernels) {
    EXPECT_THAT(kernelsInCudaConfig(
                    "#define NVCC_FLAGS_EXTRA \"-gencode;arch=compute_90a,code=sm_90a;-gencode;arch=compute_86,"
                    "code=sm_86;-gencode;arch=compute_120,code=sm_120;-gencode;arch=compute_130,code=compute_130\""),
                testing::ElementsAre(v("8.6"), v("9.0"), v("12.0")));
}

TEST(TorchHeaders, NeverCallARocmBuildOneForTheCpu) {
    EXPECT_EQ(acceleratorInVersionFile(
                  "__version__ = '2.15.0+rocm10.2.0'\ncuda: Optional[str] = None\nhip: Optional[str] = '7.17'"),
              tagged("rocm10.2.0"));
    EXPECT_EQ(acceleratorInVersionFile("__version__ = '2.6.0a0+git1a2b'\ncuda = None\nhip = '6.2'"), tagged("rocm"));
}

} // namespace
} // namespace torchsetup
