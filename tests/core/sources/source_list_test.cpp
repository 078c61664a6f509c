#include "sources/source_list.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(Sources, AreSecureAndSpareTheUniversities) {
    const SourceList list = sourcesFor({}, {}, shippedCatalog()).value_or(SourceList());
    for (const auto& sources : {list.torch, list.pypi, list.conda}) {
        EXPECT_GE(sources.size(), 5);
        for (const Source& source : sources) {
            EXPECT_TRUE(!source.isUrl() || source.address.startsWith("https://"));
            EXPECT_LE(source.connections, source.address.contains(".edu.cn") ? 2 : 8);
        }
    }
}

TEST(Sources, RequestedOnesReplaceTheListOfTheirKind) {
    const auto pinned = sourcesFor({.torch = {"nju", "http://127.0.0.1:1/whl/"}}, {}, shippedCatalog());
    ASSERT_EQ(pinned->torch.size(), 2);
    EXPECT_EQ(pinned->torch[0].connections, 2);
    EXPECT_EQ(pinned->torch[1].connections, 8);
    const auto pypi = sourcesFor({.torch = {"pypi"}}, {}, shippedCatalog());
    EXPECT_TRUE(pypi->pypi.size() == 1 && pypi->pypi[0].isDefaultIndex);
    EXPECT_TRUE(pypi->conda.size() == 1 && pypi->conda[0].address == "conda-forge");
    EXPECT_EQ(errorCode(sourcesFor({.torch = {"no such folder"}}, {}, shippedCatalog())), "bad-source");
}

} // namespace
} // namespace torchsetup
