#include "wizard/wizard_driver.h"

#include "packaging/archive.h"

#include <QListWidget>

namespace torchsetup {
namespace {

class SlowHomeTest : public WizardTest {
protected:
    void SetUp() override {
        WizardTest::SetUp();
        serveWheels("0", {"--with-older"});
        open(Goal::QuickSetUp, [](Session& session) { session.request.torch.torch = v("2.8.0"); });
        advanceTo(ProgressId);
        see("computes correctly");
        open(Goal::Home);
    }

    QString firstEntry() { return find<QListWidget>("myEnvironments")->item(0)->text(); }

    void seeInList(const QString& text) {
        waitUntil(text, [&] { return firstEntry().contains(text); });
    }

    void finishAction(const QString& result) {
        advanceTo(ProgressId);
        EXPECT_TRUE(wizard->button(QWizard::CancelButton)->isVisible());
        waitFor("backHome");
        see(result);
        find("backHome")->click();
        ASSERT_EQ(wizard->currentId(), HomeId);
    }
};

TEST_F(SlowHomeTest, TheListShowsAtOnceAndEachActionWorksFromIt) {
    ASSERT_EQ(wizard->currentId(), HomeId);
    EXPECT_THAT(firstEntry(), testing::AllOf(Contains("torch 2.8.0+cu126"), Contains("on Stand-in GPU"),
                                             testing::Not(Contains("Python 3"))));
    seeInList("Python 3");
    seeInList(" MB");
    EXPECT_FALSE(find("undo")->isEnabled());
    find("jupyter")->click();
    see("Jupyter is not installed");
    find("follow-with")->click();
    EXPECT_EQ(find<QLineEdit>("addPackages")->text(), "jupyterlab");
    wizard->back();

    find("add")->click();
    EXPECT_FALSE(mainButton()->isEnabled());
    find<QLineEdit>("addPackages")->setText("tqdm einops");
    see("Install tqdm, einops");
    finishAction("The packages were added");

    find("upgrade")->click();
    see("Replace torch 2.8.0+cu126 with 2.14.1+cu126");
    finishAction("now has PyTorch 2.14.1");
    find("undo")->click();
    finishAction("was undone");
    seeInList("torch 2.8.0+cu126\nNot checked yet.");

    find("export")->click();
    find<QLineEdit>("exportFile")->setText(scratch.path("list.csv"));
    see("does not tell which format");
    find<QComboBox>("exportFormat")->setCurrentIndex(2);
    finishAction("pylock.toml");
    EXPECT_THAT(readText(scratch.path("pylock.toml"), mebibyte).value(), Contains("einops-7.0-py3-none-any.whl"));

    find("clone")->click();
    finishAction("The copy is in " + prefix() + "-copy");
    find("clean")->click();
    see("This frees");
    finishAction("was freed");

    find<QListWidget>("myEnvironments")->setCurrentRow(0);
    seeInList("pytorch-copy");
    find("check")->click();
    see("computes correctly");
    wizard->back();
    find("remove")->click();
    see("with every package in it");
    finishAction("The environment was removed.");
    EXPECT_EQ(std::pair(QFile::exists(prefix() + "-copy"), QFile::exists(prefix())), std::pair(false, true));
}

TEST_F(SlowWizardTest, TwoClicksLeadFromADroppedZipToItsOutputAndASecondDropRunsIt) {
    ASSERT_TRUE(
        writeZip(scratch.path("Paper-main.zip"), {{"Paper-main/train.py", "import torch, tqdm\nprint('loss 0.1')\n"},
                                                  {"Paper-main/requirements.txt", "torch==1.0.1\ntqdm\n"}}));
    serveWheels();
    open(Goal::QuickSetUp);
    drop(scratch.path("Paper-main.zip"));
    see(scratch.path("home/envs/paper"), "project-confirm");
    EXPECT_FALSE(find<QWidget>("decisions")->isVisible());
    QTest::mouseClick(mainButton(), Qt::LeftButton);
    see("Paper-main is ready", "project-done");
    EXPECT_THAT(pageText(), testing::Not(Contains("The project asks for torch"))) << "the plan has said that";
    QTest::mouseClick(find("runProject"), Qt::LeftButton);
    wizard.emplace(*session).show();
    see("The script ran to its end.");
    EXPECT_THAT(find<QPlainTextEdit>("runOutput")->toPlainText(), Contains("loss 0.1"));
    open(Goal::Home);
    find("showPackages")->click();
    waitUntil("the packages", [] { return QApplication::activeModalWidget() != nullptr; });
    EXPECT_THAT(QApplication::activeModalWidget()->findChild<QPlainTextEdit*>()->toPlainText(), Contains("tqdm  7.0"));
    answerDialog("Close");
    drop(scratch.path("home/envs/projects/Paper-main"));
    EXPECT_EQ(wizard->currentId(), RunId);
}

TEST_F(WizardTest, TwoClicksStartTheRecommendedInstall) {
    serveWheels("20000");
    open(Goal::QuickSetUp);
    QTest::mouseClick(find("setUp"), Qt::LeftButton);
    waitUntilReady();
    for (const char* text : {"RTX 4060 Laptop GPU", "PyTorch 2.14.1 (CUDA 12.6)", "of disk space"}) {
        see(text);
    }
    EXPECT_FALSE(QFile::exists(prefix()));
    QTest::mouseClick(mainButton(), Qt::LeftButton);
    see("left, from 127.0.0.1");
    const auto bars = wizard->currentPage()->findChildren<QProgressBar*>();
    EXPECT_GE(std::ranges::count_if(bars, &QWidget::isVisible), 2) << "the download's step has a bar of its own";
}

TEST_F(WizardTest, TheOnePageLeadsToEachStepForAChoiceOrADriver) {
    open(Goal::QuickSetUp);
    advanceTo(ConfirmId);
    see("There is no source");
    find("changeChoices")->click();
    waitUntil("the Version page", [&] { return wizard->currentId() == VersionId; });

    qputenv("STAND_IN_SMI", "error 9");
    open(Goal::QuickSetUp);
    find("setUp")->click();
    waitUntil("the Driver page", [&] { return wizard->currentId() == DriverId; });
    see("The NVIDIA driver is not running.");
}

TEST_F(WizardTest, AWarningAboutACardThatIsNotUsedIsFoldedAway) {
    const auto withOldCard = [](std::vector<Gpu> gpus) {
        gpus.push_back(card("Tesla C2050", "2.0"));
        return [gpus](Session& session) { session.machine = pc(gpus, "560.94", Os::Linux); };
    };
    open(Goal::SetUp, withOldCard({card("NVIDIA GeForce RTX 3050", "8.6")}));
    advanceTo(VersionId);
    waitUntilReady();
    EXPECT_THAT(pageText(), testing::Not(Contains("is too old")));
    find("moreNotes")->click();
    see("is too old");
    open(Goal::SetUp, withOldCard({}));
    advanceTo(VersionId);
    see("is too old");
}

} // namespace
} // namespace torchsetup
