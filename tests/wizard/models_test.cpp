#include "wizard/wizard_driver.h"

namespace torchsetup {
namespace {

TEST_F(SlowWizardTest, AModelIsTickedFetchedTypedAndDeleted) {
    scratch.write("repo/requirements.txt", "torch\n");
    scratch.write("repo/train.py",
                  "import torch\nAuto.from_pretrained('lab/net')\nAuto.from_pretrained('lab/other')\n");
    scratch.write("repo/README.md", "Get https://pan.baidu.com/s/1abc (提取码：x7k2) and put it in `data/raw`.");
    const auto isHeld = [&](const QString& name) {
        return QFile::exists(scratch.path(".cache/huggingface/hub/models--lab--" + name + "/refs/main"));
    };
    serveWheels("0", {"--with-models"});
    open();
    advanceTo(VersionId);
    drop(scratch.path("repo"));
    waitFor("model:lab/net");
    EXPECT_THAT(find("model:lab/net")->text(), Contains("train.py:2"));
    find("byHand")->click();
    see("Its code is x7k2.", "models-listed");
    find("model:lab/net")->click();
    advanceTo(ProgressId);
    waitFor("runProject");
    EXPECT_TRUE(isHeld("net") && !isHeld("other"));

    const auto act = [&](const QString& button) {
        open(Goal::Home);
        waitUntil("the button", [&] { return wizard->currentId() == HomeId && find(button)->isEnabled(); });
        photograph("models-home");
        find(button)->click();
    };
    act("fetch");
    see("No model is chosen.");
    find<QLineEdit>("fetchModels")->setText("lab/absent");
    see("The model lab/absent was not found.");
    find<QLineEdit>("fetchModels")->setText("lab/other");
    see("Get the model lab/other", "models-fetch");
    advanceTo(ProgressId);
    see("The models are in place.");

    act("clean");
    waitFor("model:lab/net");
    find("model:lab/net")->click();
    see("Delete the model lab/net", "models-clean");
    advanceTo(ProgressId);
    see("was freed.");
    EXPECT_TRUE(!isHeld("net") && isHeld("other"));
}

TEST_F(SlowWizardTest, ABundleGetsTheTickedModelAndTheCode) {
    scratch.write("repo/requirements.txt", "torch\n");
    scratch.write("repo/train.py", "import torch\nAuto.from_pretrained('lab/net')\n");
    serveWheels("0", {"--with-models", "--with-conda"});
    qputenv("PATH", qgetenv("PATH") + withMicromamba);
    open(Goal::Offline);
    advanceTo(OfflineId);
    find("makeBundle")->click();
    advanceTo(BundleId);
    find<QComboBox>("card")->setCurrentText("RTX 3060");
    find<QComboBox>("cardSystem")->setCurrentText("Linux");
    find("addCard")->click();
    find<QLineEdit>("bundleOut")->setText(scratch.path("stick"));
    find<QLineEdit>("project")->setText(scratch.path("repo"));
    waitFor("model:lab/net");
    find("model:lab/net")->click();
    find("bundleCode")->click();
    see("Add the project's 2 files", "bundle-models");
    advanceTo(ProgressId);
    see("The bundle is ready.");
    EXPECT_TRUE(QFile::exists(scratch.path("stick/project/repo.zip")));
    EXPECT_TRUE(QFile::exists(scratch.path("stick/models/hub/models--lab--net/refs/main")));
}

} // namespace
} // namespace torchsetup
