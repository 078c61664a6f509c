#include "wizard/wizard_driver.h"

#include <QPlainTextEdit>

namespace torchsetup {
namespace {

TEST_F(SlowWizardTest, AProjectOpensInEachEditorAndAnExplainedDownloadIsFetchedByRun) {
    scratch.write("repo/requirements.txt", "torch\n");
    scratch.write("repo/train.py", "import os\nif not os.path.exists(os.path.expanduser('~/.cache/huggingface/hub')):\n"
                                   "    raise OSError(\"Can't load tokenizer for 'lab/net'\")\n");
    for (const char* name : {"code", "pycharm"}) {
        QFile(scratch.write(QString("bin/") + name, "#!/bin/sh\necho \"$PYCHARM_PYTHON_PATH\" >\"$0.told\"\n"))
            .setPermissions(QFile::ReadOwner | QFile::ExeOwner);
    }
    qputenv("PATH", qgetenv("PATH") + ':' + scratch.path("bin").toUtf8());
    serveWheels("0", {"--with-models"});
    open();
    advanceTo(VersionId);
    drop(scratch.path("repo"));
    see("Read from the project");
    advanceTo(ProgressId);
    waitFor("runProject");

    const QByteArray python = scratch.path("home/envs/repo/bin/python").toUtf8();
    open(Goal::Home);
    waitFor("pycharm");
    find("pycharm")->click();
    waitUntil("PyCharm", [&] { return scratch.read("bin/pycharm.told") == python + '\n'; });
    find("vscode")->click();
    EXPECT_TRUE(scratch.read("repo/.vscode/settings.json").contains(python));

    open(Goal::Explain);
    advanceTo(ExplainId);
    find<QPlainTextEdit>("errorText")
        ->setPlainText("Traceback (most recent call last):\n  File \"" + scratch.path("repo/train.py") +
                       "\", line 3, in <module>\n    load()\nOSError: Can't load tokenizer for 'lab/net'");
    see("Fetch lab/net with Torch Setup.");
    find<QLineEdit>("errorEnvironment")->setText(scratch.path("home/envs/repo"));
    find("lookAtEnvironment")->click();
    waitFor("fixIt");
    find("fixIt")->click();
    ASSERT_EQ(wizard->result(), reopenWizard);
    wizard.emplace(*session).show();
    find("run")->click();
    see("The fix: Fetch lab/net");
    find("applyFix")->click();
    see("The script ran to its end.");
}

} // namespace
} // namespace torchsetup
