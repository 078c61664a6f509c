#include "catalog/toolkits.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(Toolkit, EveryWindowsCudaBuildHasOneAndNoneBringsADriver) {
    for (const CatalogBuild& build : shippedCatalog().builds) {
        if (const auto cuda = build.accelerator.cuda(); cuda && build.os == Os::Windows) {
            const ToolkitRelease toolkit =
                shippedCatalog().toolkits.find(*cuda, build.release).value_or(ToolkitRelease());
            EXPECT_TRUE(cuda->covers(toolkit.version) && toolkit.components.contains("nvcc_" + cuda->text()))
                << build.label().toStdString();
            EXPECT_EQ(toolkit.components.contains("nvvm_" + cuda->text()), cuda->part(0) >= 13);
            EXPECT_TRUE(toolkit.components.filter("Driver").isEmpty());
        }
    }
    EXPECT_EQ(shippedCatalog().toolkits.find(v("12.1"), v("2.3.1"))->cudnn->part(0), 8);
    EXPECT_EQ(shippedCatalog().toolkits.find(v("12.1"), v("2.4.1"))->cudnn->part(0), 9);
}

} // namespace
} // namespace torchsetup
