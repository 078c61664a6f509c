#include "wizard_driver.h"

#include <QDirIterator>
#include <QInputDialog>

namespace torchsetup {
namespace {

void typePassword(const QString& password) {
    ASSERT_TRUE(QTest::qWaitFor(
        [] { return qobject_cast<QInputDialog*>(QApplication::activeModalWidget()) != nullptr; }, 60000));
    auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
    EXPECT_EQ(dialog->textEchoMode(), QLineEdit::Password);
    dialog->setTextValue(password);
    dialog->accept();
}

class SlowRemoteTest : public WizardTest {
protected:
    void startLab(const QByteArray& change = {}) {
        qputenv("PATH", scratch.path("bin").toUtf8() + ":/usr/bin:/bin" + withMicromamba);
        serveWheels("0", {"--with-ssh", "--with-conda"});
        if (!change.isEmpty()) {
            tellServer(change);
        }
    }

    void nameLab() {
        open(Goal::QuickSetUp);
        find("remote")->click();
        find<QComboBox>("host")->setCurrentText("lab");
        find<QLineEdit>("sshConfig")->setText(scratch.path("lab/ssh config"));
    }

    void signIn() {
        nameLab();
        mainButton()->click();
        answerDialog("&Yes");
        typePassword("my pa;; `word");
        see("Connected.");
    }

    void goHome() {
        find("home")->click();
        wizard.emplace(*session).show();
        waitUntil("the list", [&] { return find("check")->isEnabled(); });
    }
};

TEST_F(SlowRemoteTest, AProjectIsSetUpRunAndMendedOnAServer) {
    scratch.write("paper/requirements.txt", "torch\n");
    scratch.write("paper/train.py",
                  "import importlib, torch\nimportlib.import_module('ein' + 'ops')\nprint('loss 0.1')\n");
    QFile(scratch.write("bin/code", "#!/bin/sh\necho \"$*\" >\"$0.told\"\n"))
        .setPermissions(QFile::ReadOwner | QFile::ExeOwner);
    QFile::copy(scratch.path("bin/code"), scratch.path("bin/x-terminal-emulator"));
    startLab();
    nameLab();
    photograph("remote");
    mainButton()->click();
    answerDialog("&Yes");
    typePassword("wrong");
    see("did not accept", "remote-refused");
    mainButton()->click();
    typePassword("my pa;; `word");
    see("RTX 4060 Laptop GPU");
    drop(scratch.path("paper"));
    photograph("remote-connected");
    advanceTo(ConfirmId);
    see("/home/student/torch-setup/projects/paper", "remote-confirm");
    EXPECT_FALSE(QFile::exists(scratch.path("lab/home/torch-setup/projects/paper")));
    advanceTo(ProgressId);
    see("paper is ready", "remote-done");
    see("PyTorch 2.14.1+cu126 computes correctly");
    EXPECT_TRUE(QFile::exists(scratch.path("lab/home/torch-setup/paper/bin/python")));
    EXPECT_THAT(session->log.text(), testing::Not(Contains("pa;;")));

    waitFor("vscode");
    find("vscode")->click();
    waitUntil("VS Code", [&] {
        return scratch.read("bin/code.told").contains("ssh-remote+lab/home/student/torch-setup/projects/paper");
    });
    find("terminal")->click();
    waitUntil("a terminal",
              [&] { return scratch.read("bin/x-terminal-emulator.told").contains("-- lab bash --rcfile"); });

    find("runProject")->click();
    wizard.emplace(*session).show();
    see("The fix: Install einops", "remote-run");
    find("applyFix")->click();
    see("The script ran to its end.");
    EXPECT_THAT(find<QPlainTextEdit>("runOutput")->toPlainText(), Contains("loss 0.1"));
    EXPECT_THAT(find<QPlainTextEdit>("runOutput")->toPlainText(), Contains("if the connection drops"));
    find("undoRun")->click();
    see("The fixes were taken back.");

    session->goal = Goal::Home;
    wizard.emplace(*session).show();
    waitUntil("the list", [&] { return find("add")->isEnabled(); });
    photograph("remote-home");
    find("add")->click();
    find<QLineEdit>("addPackages")->setText("tqdm");
    advanceTo(ProgressId);
    see("The packages were added");
    find("backHome")->click();
    waitUntil("the list", [&] { return find("check")->isEnabled(); });
    find("check")->click();
    see("computes correctly on Stand-in GPU");
}

TEST_F(SlowRemoteTest, AServerWithNoNetworkIsSetUpRepairedAndMendedFromThisComputer) {
    scratch.write("paper/train.py", "import importlib, torch\nimportlib.import_module('ein' + 'ops')\n");
    startLab("cut_network");
    signIn();
    drop(scratch.path("paper"));
    advanceTo(ConfirmId);
    waitUntilReady();
    photograph("remote-offline-confirm");
    advanceTo(ProgressId);
    see("PyTorch 2.14.1+cu126 computes correctly");

    QDirIterator found(scratch.path("lab/home/torch-setup/paper"), {"core.dll"}, QDir::Files,
                       QDirIterator::Subdirectories);
    const QString library = found.next();
    ASSERT_TRUE(QFile::remove(library));
    goHome();
    find("check")->click();
    see("Repair will:", "remote-repair");
    advanceTo(ProgressId);
    see("Install torch 2.14.1+cu126 again", "remote-repair-steps");
    answerDialog("&Yes");
    see("computes correctly", "remote-repaired");
    EXPECT_TRUE(QFile::exists(library));

    goHome();
    find("runProject")->click();
    EXPECT_THAT(session->run.workload.projects, testing::ElementsAre(scratch.path("paper"))) << "edits are copied";
    find<QComboBox>("runCommand")->setCurrentText("python train.py");
    find("run")->click();
    see("The fix: Install einops", "remote-offline-fix");
    find("applyFix")->click();
    see("The script ran to its end.");
}

TEST_F(SlowRemoteTest, ALoginNodeIsAskedForItsCard) {
    startLab("become_login_node");
    signIn();
    see("Which card do its compute nodes have?", "remote-login-node");
    EXPECT_FALSE(mainButton()->isEnabled());
    find("clusterCpu")->click();
    see("(CPU", "remote-cluster-cpu");
    wizard->back();
    find<QLineEdit>("clusterCard")->setText("A100");
    EXPECT_FALSE(session->request.torch.wantsCpu());
    session->request.torch.accelerator = tagged("cu126"); // as under More options
    find<QLineEdit>("clusterDriver")->setText("560.35");
    EXPECT_TRUE(session->request.torch.accelerator == tagged("cu126"));
    session->request.torch.accelerator.reset();
    advanceTo(ConfirmId);
    see("CUDA 12.6", "remote-cluster-confirm");
    advanceTo(ProgressId);
    see("srun --gres=gpu:1", "remote-cluster-done");
    EXPECT_THAT(pageText(), testing::Not(Contains("Stand-in GPU")));
}

TEST_F(SlowRemoteTest, AnInstallGoesOnAfterAKilledConnection) {
    startLab();
    limitSpeed("20000");
    signIn();
    advanceTo(ProgressId);
    see("left, from 127.0.0.1");
    ASSERT_EQ(
        QProcess::execute("pkill", {"-KILL", "-x", "-P", QString::number(QCoreApplication::applicationPid()), "ssh"}),
        0);
    see("The connection to lab was lost.", "remote-lost");
    limitSpeed("0");
    find("retry")->click();
    typePassword("my pa;; `word");
    see("PyTorch 2.14.1+cu126 computes correctly");
}

TEST_F(SlowRemoteTest, AFullDiskIsNamedBeforeAnythingIsInstalled) {
    startLab("shrink_home");
    signIn();
    advanceTo(ConfirmId);
    see("its drive has only", "remote-disk-full");
    EXPECT_FALSE(mainButton()->isEnabled());
}

TEST_F(SlowRemoteTest, AChangedHostKeyIsRefused) {
    startLab();
    signIn();
    tellServer("change_key");
    nameLab();
    mainButton()->click();
    see("has changed", "remote-key-changed");
    EXPECT_EQ(session->remote, nullptr);
    EXPECT_THAT(scratch.read("lab/sshd.log"), testing::Not(Contains("password")));
}

} // namespace
} // namespace torchsetup
