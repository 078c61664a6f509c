#include "environment/inventory/records.h"
#include "operations/saved_request.h"
#include "wizard/wizard_driver.h"

#include <QCheckBox>
#include <QMessageBox>

namespace torchsetup {
namespace {

TEST_F(WizardTest, ADroppedProjectAndAPastedLineChooseTheBuild) {
    scratch.write("repo/requirements.txt", "torch>=1.8\n");
    scratch.write("repo/detect.py", "import torchvision.transforms.functional_tensor\n");
    open();
    advanceTo(VersionId);
    drop(scratch.path("repo"));
    see("detect.py:1 may break from torchvision 0.17 on");
    see("PyTorch 2.1.2 (CUDA 12.1)");
    find<QLineEdit>("packages")->setText("pip install torch==2.3.1 -i https://download.pytorch.org/whl/cu118");
    see("PyTorch 2.3.1 (CUDA 11.8)");
    find<QLineEdit>("packages")->setText("torch; rm");
    see("is not the name of a package");
    EXPECT_FALSE(mainButton()->isEnabled());
}

TEST_F(WizardTest, AProjectFileThatIsCorrectedUnblocksThePage) {
    open();
    advanceTo(VersionId);
    drop(scratch.write("repo/requirements.txt", "torch 二点五\n"));
    see("Line 1 of");
    EXPECT_FALSE(mainButton()->isEnabled());
    scratch.write("repo/requirements.txt", "torch==2.5.1\n");
    see("PyTorch 2.5.1");
    waitUntilReady();
}

TEST_F(WizardTest, AWayOutOfAnErrorIsAButtonThatChangesTheRequestAndItsControls) {
    serveWheels();
    open(Goal::SetUp,
         [](Session& session) { session.machine = pc({card("NVIDIA GeForce RTX 3050", "8.6")}, "", Os::Linux); });
    advanceTo(VersionId);
    see("Do without the GPU", "way-out");
    EXPECT_FALSE(mainButton()->isEnabled());
    find("follow-variant")->click();
    see("PyTorch 2.14.1 (CPU)");

    advanceTo(ReviewId);
    find<QComboBox>("environmentKind")->setCurrentIndex(2);
    find<QLineEdit>("basePython")->setText(scratch.path("no-python"));
    waitFor("follow-env");
    find("follow-env")->click();
    waitUntilReady();
    EXPECT_THAT(find<QComboBox>("environmentKind")->currentText(), Contains("conda"));
    EXPECT_EQ(find<QLineEdit>("basePython")->text(), QString());
}

TEST_F(WizardTest, FurtherIndexesCanBeChosen) {
    serveWheels();
    open();
    advanceTo(ReviewId);

    find<QLineEdit>("extraIndexes")->setText("lab index");
    see("is not a source that can be used");
    find<QLineEdit>("extraIndexes")->setText(" http://lab:two words@127.0.0.1:1/a  http://127.0.0.1:1/b");
    waitUntilReady();

    EXPECT_EQ(session->request.sources.extraIndexes,
              (QStringList{"http://lab:two words@127.0.0.1:1/a", "http://127.0.0.1:1/b"}));
}

TEST_F(WizardTest, APrivateIndexThatIsDownStopsThePlanAndAButtonDoesWithoutIt) {
    serveWheels();
    scratch.write(".config/pip/pip.conf", "[global]\nindex-url = http://127.0.0.1:1/simple\n");
    open(Goal::SetUp, [](Session& session) { session.request.workload.packages = {"filelock"}; });
    advanceTo(VersionId);
    see("must not take their place", "private-index-down");
    find("follow-pypi-index")->click();
    EXPECT_EQ(session->request.sources.pypiIndex, "pypi");
}

TEST_F(WizardTest, ARetryWhosePlanHasChangedAsksBeforeItRuns) {
    serveWheels("20000");
    open();
    advanceTo(ProgressId);
    see("left, from 127.0.0.1");
    wizard->button(QWizard::CancelButton)->click();
    answerDialog("&Stop");
    see("Stopped");
    // As a killed install leaves it. Clearing that is a step which was not agreed to.
    ASSERT_TRUE(QDir().mkpath(prefix()) && writeRecord(prefix(), {.madeHere = true, .isComplete = false}));
    const QStringList before = QDir(prefix()).entryList(QDir::AllEntries | QDir::Hidden);
    find("retry")->click();
    waitUntil("the question", [] { return QApplication::activeModalWidget() != nullptr; });
    EXPECT_THAT(qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->text(),
                testing::AllOf(Contains("The plan has changed."), Contains("New steps:"),
                               testing::Not(Contains("Download PyTorch"))));
    answerDialog("&No");
    see("Stopped");
    EXPECT_EQ(QDir(prefix()).entryList(QDir::AllEntries | QDir::Hidden), before);
}

TEST_F(WizardTest, ABundleThatAppearsLaterUnblocksThePage) {
    open(Goal::Offline);
    advanceTo(OfflineId);
    find<QLineEdit>("bundleFolder")->setText(scratch.path("stick"));
    see("is not a finished bundle");
    EXPECT_FALSE(mainButton()->isEnabled());
    scratch.write("stick/bundle.json", R"({"format": 1, "builds": [], "files": []})");
    waitUntilReady();
    EXPECT_FALSE(find<QWidget>("offlineResult")->isVisible());
}

TEST_F(WizardTest, TheToolkitIsOffUntilAskedForAndThenShowsItsLicence) {
    serveWheels();
    open(Goal::SetUp, [](Session& session) { session.request.target.kind = EnvironmentKind::Conda; });
    advanceTo(VersionId);
    find("toolkit")->click();
    find("cudnn")->click();
    see("you accept NVIDIA's licence terms", "toolkit");
    advanceTo(ReviewId);
    see("Install CUDA Toolkit 12.6 in the environment");
    see("Install cuDNN");
    find("copyLinks")->click();
    EXPECT_THAT(QApplication::clipboard()->text(), Contains("/whl/cu126/torch-2.14.1%2Bcu126"));
    wizard->back();
    find("toolkit")->click();
    advanceTo(ReviewId);
    waitUntilReady();
    EXPECT_FALSE(pageText().contains("cuDNN"));
}

TEST_F(WizardTest, AFittingWheelInDownloadsIsOfferedAndAWrongOneIsNamed) {
    serveWheels();
    ASSERT_TRUE(QDir().rename(scratch.path("saved"), scratch.path("Downloads")));
    open();
    advanceTo(VersionId);
    see("has a PyTorch that fits: torch-2.14.1+cu126", "downloads");
    find("ownFiles")->click();
    advanceTo(ReviewId);
    see("Check your files of PyTorch 2.14.1");
    wizard->back();
    find("ownFiles")->click();
    drop(scratch.path("Downloads/torch-2.14.1+cpu-py3-none-any.whl"));
    see("It is a CPU build", "wrong-file");
}

TEST_F(WizardTest, ASetUpThatWasCutOffIsOfferedAndGoesOnAtItsPage) {
    serveWheels();
    saveRequest({SavedRequest::Stage::Install,
                 {.torch = {.accelerator = tagged("cpu")},
                  .target = {.prefix = scratch.path("there")},
                  .integrations = {.kernel = true}}},
                false);
    open();
    see("was not finished", "unfinished");
    find("resume")->click();
    ASSERT_EQ(wizard->result(), reopenWizard);
    wizard.emplace(*session).show();
    see("Download PyTorch 2.14.1 (CPU)");
    EXPECT_EQ(find<QLineEdit>("folder")->text(), scratch.path("there"));
    EXPECT_TRUE(find("kernel")->isChecked());
}

TEST_F(SlowWizardTest, AnEnvironmentOfTheUsersIsPickedInstalledIntoAndNotRemovable) {
    serveWheels();
    ASSERT_EQ(QProcess::execute("python3", {"-m", "venv", scratch.path("mine")}), 0);
    scratch.write(".conda/environments.txt", scratch.path("mine").toUtf8());
    open();
    advanceTo(ReviewId);
    auto* where = find<QComboBox>("where");
    ASSERT_TRUE(eventually([&] { return where->isVisible(); }));
    where->setCurrentIndex(where->findText("no torch", Qt::MatchContains));
    waitUntilReady();
    find<QLineEdit>("folder")->setText(scratch.path("other"));
    ASSERT_TRUE(eventually([&] { return where->currentText().contains("A new environment"); }));
    where->setCurrentIndex(where->findText("no torch", Qt::MatchContains));
    find("keepMirrors")->click();
    see("Install torch 2.14.1+cu126", "existing");
    advanceTo(ProgressId);
    see("computes correctly");
    find("example")->click();
    see("The example did not run."); // the stand-in torch cannot train

    open(Goal::Repair);
    see("Or choose another");
    advanceTo(CheckId);
    see("computes correctly");
    EXPECT_FALSE(find("remove")->isVisible());
    find("resetMirrors")->click();
    EXPECT_TRUE(eventually([&] { return !find("resetMirrors")->isVisible(); }));
    EXPECT_FALSE(scratch.read("mine/pip.conf").contains("index-url"));
}

TEST_F(SlowWizardTest, AProfileBecomesABundleThatInstallsReportsAndIsRemoved) {
    qputenv("PATH", qgetenv("PATH") + withMicromamba);
    serveWheels("0", {"--with-conda"});
    open(Goal::Offline);
    advanceTo(OfflineId);
    pick("saveProfile", scratch.path("lab.json"));
    see("The profile is saved", "offline");
    find("makeBundle")->click();
    advanceTo(BundleId);
    pick("addProfiles", scratch.path("lab.json"));
    find<QComboBox>("card")->setCurrentText("RTX 3060");
    find<QComboBox>("cardSystem")->setCurrentText("Linux");
    find("addCard")->click();
    find<QLineEdit>("bundleOut")->setText(scratch.path("stick"));
    see("for lab, RTX 3060", "bundle");
    advanceTo(ProgressId);
    see("The bundle is ready.", "bundle-made");

    server.closeWriteChannel();
    open();
    drop(scratch.path("stick"));
    advanceTo(ReviewId);
    find<QLineEdit>("reportFolder")->setText(scratch.path("results"));
    see("Check every file of the bundle", "from-bundle");
    advanceTo(ProgressId);
    see("computes correctly on Stand-in GPU");

    open(Goal::Offline);
    advanceTo(OfflineId);
    pick("mergeResults", scratch.path("results"));
    see("computes correctly on Stand-in GPU");
    EXPECT_TRUE(scratch.read("results/results.csv").contains("torch 2.14.1+cu126"));

    open(Goal::Repair);
    see("Or choose another");
    advanceTo(CheckId);
    see("computes correctly");
    find("remove")->click();
    answerDialog("&Yes");
    see("The environment was removed.");
    EXPECT_FALSE(QFile::exists(prefix()));
}

} // namespace
} // namespace torchsetup
