#include "wizard/wizard_driver.h"

#include <QPlainTextEdit>

namespace torchsetup {
namespace {

TEST_F(SlowWizardTest, AnErrorLeadsToItsEnvironmentAndFixItRepairsThat) {
    serveWheels();
    open();
    advanceTo(ProgressId);
    see("computes correctly");
    scratch.write("homework/torch.py", "");
    const QString script = scratch.write("homework/train.py", "");
    open(Goal::Explain);
    advanceTo(ExplainId);
    find<QPlainTextEdit>("errorText")
        ->setPlainText("Traceback (most recent call last):\n  File \"" + script + "\", line 3\n  File \"" + prefix() +
                       "/lib/python3.11/site-packages/timm/layers.py\", line 1\nAttributeError: module 'torch' has no "
                       "attribute 'nn'");
    waitUntil("its environment", [&] { return find<QLineEdit>("errorEnvironment")->text() == prefix(); });
    find("lookAtEnvironment")->click();
    waitFor("fixIt");
    photograph("explain-checked");
    find("fixIt")->click();
    EXPECT_EQ(wizard->result(), reopenWizard);
    wizard.emplace(*session).show();
    see("Rename your", "explain-repair");
    advanceTo(ProgressId);
    see("computes correctly");
    EXPECT_TRUE(QFile::exists(scratch.path("homework/my_torch.py")));
}

TEST_F(WizardTest, EnterInATextBoxDoesNotCloseTheProgram) {
    open(Goal::QuickSetUp);
    find("explain")->click();
    auto* box = wizard->currentPage()->findChild<QLineEdit*>();
    box->setFocus();
    QTest::keyClick(box, Qt::Key_Return);
    EXPECT_TRUE(wizard->isVisible());
}

} // namespace
} // namespace torchsetup
