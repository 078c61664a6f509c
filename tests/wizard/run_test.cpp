#include "wizard/wizard_driver.h"

#include <QPlainTextEdit>
#include <QScrollBar>

namespace torchsetup {
namespace {

TEST_F(SlowWizardTest, AProjectIsRunMendedAnsweredStoppedAndUndone) {
    scratch.write("repo/requirements.txt", "torch\n");
    const QByteArray script = "import sys, time, torch\n"
                              "def main():\n"
                              "    __import__('ya' + 'ml')\n"
                              "    from collections import Iterable\n"
                              "    sys.stderr.write(' 10%\\r100%\\n')\n"
                              "    print('<b>hello', input('Name? '))\n"
                              "    time.sleep(float(input()))\n"
                              "if __name__ == '__main__':\n"
                              "    main()\n";
    scratch.write("repo/train.py", script);
    serveWheels();
    open();
    advanceTo(VersionId);
    drop(scratch.path("repo"));
    see("Read from the project");
    advanceTo(ProgressId);
    waitFor("runProject");
    photograph("run-done");
    find("runProject")->click();
    ASSERT_EQ(wizard->result(), reopenWizard);
    wizard.emplace(*session).show();
    waitUntil("the command", [&] { return find<QComboBox>("runCommand")->currentText() == "python train.py"; });
    see("37% busy", "run-start");

    const auto output = [&] { return find<QPlainTextEdit>("runOutput")->toPlainText(); };
    const auto answer = [&](const QString& text) {
        QTest::keyClicks(find<QLineEdit>("runInput"), text);
        QTest::keyClick(find<QLineEdit>("runInput"), Qt::Key_Return);
    };
    see("The fix: Install pyyaml", "run-package");
    find("applyFix")->click();
    see("collections.abc.Iterable in place of", "run-edit");
    EXPECT_THAT(find<QPlainTextEdit>("fixDetail")->toPlainText(),
                Contains("+    from collections.abc import Iterable"));
    EXPECT_EQ(scratch.read("repo/train.py"), script);
    find("applyFix")->click();
    waitUntil("the question", [&] { return output().endsWith("\n100%\nName? "); });
    answer("Li");
    waitUntil("the greeting", [&] { return output().contains("<b>hello Li"); });
    photograph("run-running");
    const QScrollBar* bar = find<QPlainTextEdit>("runOutput")->verticalScrollBar();
    waitUntil("the end of the output", [&] { return bar->value() == bar->maximum(); });
    answer("0");
    see("The script ran to its end.", "run-ended");

    find("undoRun")->click();
    see("The fixes were taken back.");
    EXPECT_EQ(scratch.read("repo/train.py"), script);
    find("run")->click();
    waitFor("declineFix");
    find("declineFix")->click();
    waitFor("run");
    see("pyyaml", "run-declined");

    find<QComboBox>("runCommand")
        ->setEditText("WORD=busy python -c \"import os, time; print(os.environ['WORD']); time.sleep(999)\"");
    find("run")->click();
    waitUntil("its output", [&] { return output().contains("busy"); });
    find("stopRun")->click();
    see("You stopped it.");

    find<QComboBox>("runCommand")->setEditText("python bug.py");
    scratch.write("repo/bug.py", "x = []\nx[1]\n");
    find("run")->click();
    see("bug.py:2", "run-bug");
}

} // namespace
} // namespace torchsetup
