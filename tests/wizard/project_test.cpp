#include "base/files.h"
#include "packaging/archive.h"
#include "wizard/wizard_driver.h"

#include <QDateTime>
#include <QPlainTextEdit>

namespace torchsetup {
namespace {

TEST_F(SlowWizardTest, ADroppedFolderIsCalledReadyOnlyOnceNothingIsMissing) {
    scratch.write("repo/requirements-fast.txt", "einops\n");
    scratch.write("repo/requirements.txt", "torch\n");
    scratch.write("repo/train.py", "import torch, yaml\nimport tqdm\n\ntorch.load(weights)\n");
    serveWheels();
    open();
    advanceTo(VersionId);
    drop(scratch.path("repo"));
    waitFor("guess:tqdm");
    find("guess:tqdm")->click();
    find("extra:fast")->click();
    const auto listed = [&] {
        return find<QWidget>("packageList")->parentWidget()->findChild<QPlainTextEdit*>()->toPlainText();
    };
    waitUntil("the new list", [&] { return listed().contains("einops 7.0") && !listed().contains("tqdm"); });
    see("Read from the project: requirements.txt, requirements-fast.txt", "project");
    find("follow-trust-model-files")->click();
    see("loading a model file can run any code");
    EXPECT_TRUE(find("trustModelFiles")->isChecked());
    advanceTo(ProgressId);
    see("tqdm (train.py:2) is not installed", "project-lacks");
    EXPECT_EQ(static_cast<Page*>(wizard->currentPage())->heading(), "repo is not fully set up");

    find("addMissing")->click();
    EXPECT_EQ(wizard->result(), reopenWizard);
    wizard.emplace(*session).show();
    see("Install tqdm", "project-repair");
    advanceTo(ProgressId);
    see("The project is ready.", "project-ready");
}

TEST_F(WizardTest, AnOldProjectGetsItsOwnTimeAndTodayIsOneClickAway) {
    QFile old(scratch.write("repo/old.py", "import torch\n"));
    ASSERT_TRUE(old.open(QIODevice::Append) &&
                old.setFileTime(QDate(2022, 9, 1).startOfDay(), QFile::FileModificationTime));
    scratch.write("repo/own-1.0-py3-none-any.whl", "");
    open();
    advanceTo(VersionId);
    drop(scratch.path("repo"));
    see("This project is from about 2022-09-01", "project-old");
    EXPECT_THAT(find<QWidget>("recommendation")->accessibleName(), Contains("PyTorch 2.0.1"));
    find("follow-as-of")->click();
    see("PyTorch 2.14.1");
    EXPECT_EQ(find<QLineEdit>("asOf")->text(), "today");
}

TEST_F(SlowWizardTest, AZipOfSeveralProjectsGoesToTheChosenFolderForTheChosenScripts) {
    ASSERT_TRUE(writeZip(scratch.path("paper-main.zip"), {{"paper-main/gan/train.py", "import torch\n"},
                                                          {"paper-main/gan/convert.py", "import tqdm\n"},
                                                          {"paper-main/gan/requirements.txt", "torch\n"},
                                                          {"paper-main/vae/main.py", "import absent\n"},
                                                          {"paper-main/vae/requirements.txt", "absent\n"}}));
    serveWheels();
    open();
    advanceTo(VersionId);
    drop(scratch.path("paper-main.zip"));
    see("This folder holds 2 projects", "project-which");
    find("follow-entry")->click();
    see("It is planned for: python gan/train.py");
    find<QLineEdit>("into")->setText(scratch.path("mine"));
    see("The project's folder is " + nativePath(scratch.path("mine")));
    find("chooseScripts")->click();
    find("entry:gan/convert.py")->click();
    waitFor("guess:tqdm");
    see("and 1 more", "project-scripts");
    EXPECT_FALSE(QFile::exists(scratch.path("mine")));
    advanceTo(ProgressId);
    see("The project is ready.", "project-zip-ready");
    see("Its command: python gan/train.py");
    EXPECT_TRUE(QFile::exists(scratch.path("mine/gan/train.py")));
}

TEST_F(SlowWizardTest, ADroppedLinkIsFetchedAndAPublishedWheelReplacesAFailedBuildInOneClick) {
    serveWheels("0", {"--with-repository"});
    open();
    advanceTo(VersionId);
    dropLink(QUrl(readText(scratch.path("repository.txt"), kibibyte).value()));
    see("It is planned for: python train.py", "project-link");
    advanceTo(ProgressId);
    waitFor("published");
    see("einops", "project-published");
    EXPECT_EQ(find("published")->text(), "Install the published einops");
    EXPECT_TRUE(QFile::exists(scratch.path("home/envs/projects/paper/train.py")));

    find("published")->click();
    EXPECT_EQ(wizard->result(), reopenWizard);
    wizard.emplace(*session).show();
    see("Install einops");
    advanceTo(ProgressId);
    see("The project is ready.");
}

TEST_F(SlowWizardTest, WithNoPythonThePlanStillHasEveryPackageAndItsSize) {
    scratch.write("paper/requirements.txt", "torch\ntqdm\n");
    serveWheels("0", {"--with-conda"});
    qputenv("PATH", qgetenv("PATH").split(':').first() + withMicromamba);
    open(Goal::QuickSetUp);
    drop(scratch.path("paper"));
    see(scratch.path("home/envs/paper"), "no-python-confirm");
    EXPECT_THAT(pageText(), testing::Not(Contains("and the project's packages")));
    EXPECT_THAT(session->operation.value().agreed.value().view().packageLines(),
                testing::Contains(Contains("tqdm 7.0")));
    EXPECT_FALSE(QFile::exists(scratch.path("home/envs/paper")));
    advanceTo(ProgressId);
    see("paper is ready");
}

} // namespace
} // namespace torchsetup
