#include "wizard/wizard_driver.h"

namespace torchsetup {
namespace {

TEST_F(WizardTest, TheSelfTestRunsFromTheFirstPageAndItsReportIsCopiedOrSaved) {
    serveWheels();
    open();
    find("selfTest")->click();
    waitFor("copyReport");
    photograph("selftest");
    find("copyReport")->click();
    EXPECT_THAT(QApplication::clipboard()->text(), Contains("pass  source-torch"));
    pick("saveReport", scratch.path("report.md"));
    EXPECT_EQ(scratch.read("report.md"), QApplication::clipboard()->text().toUtf8());
    wizard->back();
    EXPECT_EQ(wizard->focusWidget(), find("setUp"));
}

} // namespace
} // namespace torchsetup
