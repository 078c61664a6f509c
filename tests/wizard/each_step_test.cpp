#include "wizard/wizard_driver.h"

#include <QProgressBar>

namespace torchsetup {
namespace {

TEST_F(SlowWizardTest, DefaultsEndWithAVerifiedGpuBuildWhichRepairThenMendsAndUndoes) {
    serveWheels();
    open();
    see("Welcome", "welcome");
    advanceTo(GraphicsId);
    see("RTX 4060 Laptop GPU\nMemory: 8.0 GB      Driver: 560.94      Compute capability: 8.9", "gpu");
    advanceTo(DriverId);
    see("Driver 560.94, which supports CUDA 12.6.", "driver");
    advanceTo(VersionId);
    ASSERT_TRUE(eventually([&] { return mainButton()->isEnabled(); }));
    see("PyTorch 2.14.1 (CUDA 12.6)", "version");
    advanceTo(ReviewId);
    see("of disk space", "location");
    advanceTo(ProgressId);
    see("computes correctly on Stand-in GPU", "done");
    EXPECT_EQ(find<QLineEdit>("pythonPath")->text(), prefix() + "/bin/python");
    EXPECT_THAT(find<QWidget>("speed")->accessibleName(), Contains("times as fast"));
    find("copyReport")->click();
    EXPECT_THAT(QApplication::clipboard()->text(), Contains("pass  matmul"));
    find("advanced")->click();
    see("are kept");
    find("clearCache")->click();
    see("were deleted");
    EXPECT_FALSE(QFile::exists(scratch.path("home/cache")));

    const QString library =
        session->outcome.value().health.value().verification.inventory.sitePackages + "/torch/lib/core.dll";
    ASSERT_TRUE(QFile::remove(library));
    open(Goal::Repair);
    see("Or choose another", "repair-choose");
    advanceTo(CheckId);
    see("Install torch 2.14.1+cu126 again", "repair-check");
    advanceTo(ProgressId);
    see("computes correctly");
    EXPECT_TRUE(QFile::exists(library));

    open(Goal::Repair);
    advanceTo(CheckId);
    see("computes correctly", "repair-healthy");
    find("undo")->click();
    answerDialog("&Yes");
    see("Repair will:");
    EXPECT_FALSE(QFile::exists(library));
}

TEST_F(WizardTest, PauseHoldsTheDownloadAndCancelLeavesNoEnvironment) {
    serveWheels("20000");
    open();
    advanceTo(ProgressId);
    see("left, from 127.0.0.1", "downloading");
    EXPECT_FALSE(wizard->button(QWizard::BackButton)->isEnabled());
    find("pause")->click();
    QTest::qWait(600);
    const QString paused = find<QLabel>("figures")->text();
    EXPECT_THAT(paused, Contains("Paused at"));
    QTest::qWait(600);
    EXPECT_EQ(find<QLabel>("figures")->text(), paused);
    find("pause")->click();
    EXPECT_TRUE(eventually([&] { return !find<QLabel>("figures")->text().startsWith(paused.section(' ', 2, 3)); }));
    wizard->button(QWizard::CancelButton)->click();
    answerDialog("&Stop");
    see("Stopped", "cancelled");
    EXPECT_FALSE(QFile::exists(prefix()));
    EXPECT_TRUE(wizard->button(QWizard::BackButton)->isEnabled() && find("retry")->isVisible());
}

TEST_F(SlowWizardTest, ATorchThatCannotUseTheGpuIsNotCalledDone) {
    qputenv("STAND_IN_TORCH", "no-kernel");
    serveWheels();
    open();
    advanceTo(ProgressId);
    see("Not working yet", "failed");
    EXPECT_THAT(pageText(), Contains("no kernel image"));

    EXPECT_EQ(wizard->button(QWizard::FinishButton)->text(), "C&lose");

    qunsetenv("STAND_IN_TORCH");
    QTest::keyClick(wizard->focusWidget(), Qt::Key_Return);
    ASSERT_EQ(wizard->result(), reopenWizard);
    wizard.emplace(*session).show();
    see("computes correctly on Stand-in GPU");
    EXPECT_EQ(wizard->currentId(), CheckId);
}

TEST_F(WizardTest, BuildsThatCannotWorkAreDimmedAndAConflictOffersTheNearest) {
    open();
    advanceTo(VersionId);
    find("chooseMyself")->click();
    EXPECT_TRUE(eventually([&] { return !find("recommended")->visibleRegion().isEmpty(); }));
    EXPECT_TRUE(versionRow("2.16.0", "CUDA 13.2")->isHidden());
    find("showUnusable")->click();
    EXPECT_TRUE(versionRow("2.16.0", "CUDA 13.2")->isDisabled() && !versionRow("2.16.0", "CUDA 13.2")->isHidden());
    EXPECT_EQ(versionRow("2.16.0", "CUDA 13.2")->text(2),
              "This build needs driver 580.65.06 or newer, and yours is 560.94.");
    see("PyTorch 2.14.1", "choose-myself");
    find<QTreeWidget>("versions")->setCurrentItem(versionRow("2.5.1", "CUDA 12.1"));
    see("PyTorch 2.5.1 (CUDA 12.1)");
    auto* python = find<QComboBox>("python");
    python->setCurrentText("Python 3.13");
    emit python->activated(python->currentIndex());
    see("Change Python to 3.12.", "conflict");
    EXPECT_FALSE(mainButton()->isEnabled());
    find("offer")->click();
    see("PyTorch 2.5.1 (CUDA 12.1) with Python 3.12");
}

TEST_F(WizardTest, EnterAloneOnlyEverGoesForward) {
    open();
    wizard->activateWindow();
    int furthest = WelcomeId;
    EXPECT_TRUE(eventually([&] {
        QTest::keyClick(wizard->focusWidget(), Qt::Key_Return);
        furthest = std::max(furthest, wizard->currentId());
        return wizard->currentId() != furthest || furthest == ReviewId;
    }));
    EXPECT_EQ(wizard->currentId(), ReviewId);
}

TEST_F(WizardTest, FiveClicksStartTheInstallAndClosingThenAsksFirst) {
    serveWheels("20000");
    open();
    for (int click = 0; click < 5; ++click) {
        waitUntilReady();
        QTest::mouseClick(mainButton(), Qt::LeftButton);
    }
    see("left, from 127.0.0.1");
    wizard->close();
    answerDialog("&Go on");
    EXPECT_TRUE(wizard->isVisible());
    wizard->close();
    answerDialog("&Stop");
    ASSERT_TRUE(eventually([&] { return !wizard->isVisible(); }));
    open();
    see("was not finished");
}

TEST_F(WizardTest, TabReachesEveryControl) {
    serveWheels();
    open();
    wizard->activateWindow();
    for (const PageId page : {WelcomeId, GraphicsId, DriverId, VersionId, ReviewId}) {
        advanceTo(page);
        waitUntilReady();
        for (QToolButton* folded : wizard->currentPage()->findChildren<QToolButton*>()) {
            folded->setChecked(true);
        }
        QSet<const QWidget*> reached;
        for (int press = 0; press < 80; ++press) {
            QTest::keyClick(wizard->focusWidget(), Qt::Key_Tab);
            reached << wizard->focusWidget();
        }
        for (const QWidget* control : wizard->findChildren<QWidget*>()) {
            // Arrow keys move among radio buttons.
            const bool isOwnStop = control->inherits("QPushButton") || control->inherits("QCheckBox") ||
                                   control->inherits("QToolButton") || control->inherits("QComboBox") ||
                                   (control->inherits("QLineEdit") && control->focusProxy() == nullptr);
            EXPECT_TRUE(!isOwnStop || !control->isVisible() || !control->isEnabled() || reached.contains(control))
                << page << ' ' << control->objectName().toStdString();
        }
    }
}

TEST_F(WizardTest, NoGpuMeansTheCpuBuildAndSaysSo) {
    qputenv("PATH", "/usr/bin:/bin");
    open();
    advanceTo(GraphicsId);
    see("No GPU that PyTorch can use was found.", "no-gpu");
    advanceTo(VersionId);
    see("so it will compute on the CPU", "cpu-build");
}

TEST_F(WizardTest, ABrokenDriverIsNamedAndCanBeCheckedAgain) {
    qputenv("STAND_IN_SMI", "error 9");
    open();
    advanceTo(DriverId);
    see("The NVIDIA driver is not running.", "no-driver");
    see("sudo ");
    qputenv("STAND_IN_SMI", "<b>Old</b> GeForce GTX 1060|472.12|11 4|6 1|6144|1c0310de");
    find("recheck")->click();
    see("would unlock PyTorch 2.14.1", "old-driver");
    for (const QLabel* label : wizard->currentPage()->findChildren<QLabel*>()) {
        EXPECT_EQ(label->textFormat(), Qt::PlainText);
    }
}

TEST_F(WizardTest, AFolderWithFilesBlocksUntilItIsEmptied) {
    serveWheels();
    scratch.write("mine/thesis.txt", "mine");
    open();
    advanceTo(ReviewId);
    find<QLineEdit>("folder")->setText(scratch.path("mine"));
    find("moreOptions")->click();
    see("already holds files", "folder-in-use");
    EXPECT_FALSE(mainButton()->isEnabled());
    QFile::remove(scratch.path("mine/thesis.txt"));
    EXPECT_TRUE(eventually([&] { return mainButton()->isEnabled(); }));
    find<QComboBox>("torchSource")->setCurrentText("http://127.0.0.1:1/whl");
    see("No download source could be reached", "no-network");
    EXPECT_FALSE(mainButton()->isEnabled());
    const auto* busy = wizard->currentPage()->findChild<QProgressBar*>();
    auto* tryAgain = find<QWidget>("obstacle")->findChild<QPushButton*>("tryAgain");
    EXPECT_TRUE(tryAgain->isVisible());
    tryAgain->click();
    EXPECT_TRUE(eventually([&] { return busy->isVisible(); })) << "a check that the page makes by itself shows no bar";
}

TEST_F(WizardTest, PastedTextIsExplainedOrCalledUnknown) {
    open();
    find("explain")->click();
    advanceTo(ExplainId);
    find<QPlainTextEdit>("errorText")->setPlainText("AssertionError: Torch not compiled with CUDA enabled");
    see("This torch is a CPU build", "explain");
    find<QPlainTextEdit>("errorText")->setPlainText("Hello");
    see("not one that Torch Setup knows");
}

} // namespace
} // namespace torchsetup
