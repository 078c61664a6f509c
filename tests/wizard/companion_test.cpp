#include "wizard/wizard_driver.h"

namespace torchsetup {
namespace {

TEST_F(WizardTest, ATickedCompanionChoosesTheTorchAndAStrangerIsTrustedOnlyByAClick) {
    open();
    advanceTo(VersionId);
    see("PyTorch 2.14.1");
    find("companion:torch-scatter")->click();
    see("PyTorch 2.12.1", "companions");
    find<QLineEdit>("packages")->setText("pytorch3d");
    EXPECT_EQ(session->request.workload.packages, QStringList({"pytorch3d", "torch-scatter"}));
    see("is not its maker", "companions-built");
    EXPECT_FALSE(find("builders")->isVisible());
    find("follow-wheels-by")->click();
    EXPECT_EQ(session->request.workload.builders, QStringList{"MiroPsota"});
    find("builders")->click();
    EXPECT_TRUE(session->request.workload.builders.isEmpty());
}

} // namespace
} // namespace torchsetup
