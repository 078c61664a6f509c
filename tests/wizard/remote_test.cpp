#include "wizard_driver.h"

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

TEST_F(SlowWizardTest, AProjectIsSetUpRunAndMendedOnAServer) {
    scratch.write("paper/requirements.txt", "torch\n");
    scratch.write("paper/train.py",
                  "import importlib, torch\nimportlib.import_module('ein' + 'ops')\nprint('loss 0.1')\n");
    QFile(scratch.write("bin/code", "#!/bin/sh\necho \"$*\" >\"$0.told\"\n"))
        .setPermissions(QFile::ReadOwner | QFile::ExeOwner);
    QFile::copy(scratch.path("bin/code"), scratch.path("bin/x-terminal-emulator"));
    qputenv("PATH", scratch.path("bin").toUtf8() + ":/usr/bin:/bin" + withMicromamba);
    serveWheels("0", {"--with-ssh", "--with-conda"});
    open(Goal::QuickSetUp);
    find("remote")->click();
    find<QComboBox>("host")->setCurrentText("lab");
    find<QLineEdit>("sshConfig")->setText(scratch.path("lab/ssh config"));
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

} // namespace
} // namespace torchsetup
