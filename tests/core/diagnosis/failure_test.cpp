#include "diagnosis/failure.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

// A project, its environment, and what is said when its train.py fails.
class FailureTest : public testing::Test {
protected:
    void install(const QString& name, const QString& version, const QByteArray& needs = {}) {
        const QString info = "site-packages/" + name + '-' + version + ".dist-info/";
        environment.write(info + "METADATA",
                          "Name: " + name.toUtf8() + "\nVersion: " + version.toUtf8() + '\n' + needs);
        environment.write(info + "RECORD", {});
    }

    Diagnosis after(const QString& code, const QString& error, const QString& library = {}, int line = 1) {
        Scene scene{.site = SitePackages(installedDistributions(environment.path("site-packages"))),
                    .projectFolder = QFileInfo(project.path()).canonicalFilePath(),
                    .workingFolder = project.path(),
                    .listed = listed,
                    .torchFor = [this](const Requirement&) { return torchThatFits; }};
        QString text =
            QString("Traceback (most recent call last):\n  File \"train.py\", line %1, in <module>\n    %2\n")
                .arg(line)
                .arg(code);
        if (!library.isEmpty()) {
            text += "  File \"/env/site-packages/" + library + "/__init__.py\", line 3, in <module>\n    x\n";
        }
        return diagnoseFailure(text + error, scene, testContext());
    }

    // The cause, and then each fix.
    static QStringList told(const Diagnosis& diagnosis) {
        QStringList words{diagnosis.causes.empty() ? "no guess" : diagnosis.causes.front().code};
        for (const Fix& fix : diagnosis.fixes) {
            words << (fix.kind == Fix::Kind::Edits    ? "edit"
                      : fix.kind == Fix::Kind::Repair ? "repair"
                                                      : QStringList(fix.packages + fix.variables.keys()).join(' '));
        }
        return words;
    }

    QStringList missing(const QString& module) {
        return told(after("import " + module, "ModuleNotFoundError: No module named '" + module + '\''));
    }

    QByteArray edited(const QByteArray& source, const QString& error, int line = 1) {
        project.write("train.py", source);
        const Diagnosis found =
            after(QString::fromLatin1(source).section('\n', line - 1, line - 1).trimmed(), error, {}, line);
        const auto fix = std::ranges::find(found.fixes, Fix::Kind::Edits, &Fix::kind);
        EXPECT_EQ(project.read("train.py"), source);
        return fix == found.fixes.end() ? "no edit" : fix->edits.front().after;
    }

    Scratch project;
    Scratch environment;
    std::vector<Requirement> listed;
    std::optional<Version> torchThatFits;
};

using testing::ElementsAre;

TEST_F(FailureTest, OnlyAModuleOfTheTableIsInstalled) {
    project.write("src/zoo/__init__.py", {});
    EXPECT_THAT(missing("cv2"), ElementsAre("package-missing", "opencv-python"));
    EXPECT_THAT(missing("zoo"), ElementsAre("own-module-not-found", "PYTHONPATH"));
    project.write("basicsr/models/__init__.py", {});
    EXPECT_THAT(told(after("from basicsr.models import x", "ModuleNotFoundError: No module named 'basicsr'")),
                ElementsAre("own-module-not-found", "PYTHONPATH"));
    EXPECT_THAT(missing("fcntl"), ElementsAre("unix-only-module"));
    EXPECT_THAT(missing("my_labs_tools"), ElementsAre("module-unknown"));
    EXPECT_THAT(missing("clip"), ElementsAre("module-not-on-index"));
}

TEST_F(FailureTest, AMessageIsObeyedOnlyAboutAKnownPackage) {
    install("numpy", "2.3.0");
    EXPECT_THAT(told(after("import numba", "ImportError: Numba needs NumPy 2.1 or less.", "numba")),
                ElementsAre("version-stated", "numpy<2.2"));
    EXPECT_THAT(told(after("go()", "ImportError: please pip install evil-helper>=1.0")), ElementsAre("no guess"));
}

TEST_F(FailureTest, AnOrdinaryBugGetsItsPlaceAndNoGuess) {
    install("numpy", "2.3.0");
    project.write("net.py", "class DataFrame: pass\n");
    install("pandas", "2.3.0");
    for (const char* error : {"IndexError: list index out of range", "NameError: name 'cv2' is not defined",
                              "AttributeError: module 'numpy' has no attribute 'zeors'",
                              "AttributeError: 'DataFrame' object has no attribute 'append'",
                              "TypeError: f() got an unexpected keyword argument 'size'"}) {
        const Diagnosis found = after("go()", error, {}, 12);
        EXPECT_THAT(told(found), ElementsAre("no guess")) << error;
        EXPECT_THAT(found.notRecognised().hint, Contains("train.py:12"));
    }
}

TEST_F(FailureTest, AWarningAboveTheTracebackIsNotTheCause) {
    const QString text = "UserWarning: Failed to initialize NumPy: _ARRAY_API not found\n"
                         "Traceback (most recent call last):\n  File \"a.py\", line 2, in <module>\n    1 / 0\n"
                         "ZeroDivisionError: division by zero";
    EXPECT_THAT(told(diagnoseFailure(text, {}, testContext())), ElementsAre("no guess"));
}

TEST_F(FailureTest, TheLibraryThatIsCheapestToMoveComesFirst) {
    install("numpy", "2.3.0");
    install("zoolib", "0.3.0");
    const auto fixes = [&] {
        return told(after("import zoolib", "AttributeError: module 'numpy' has no attribute 'float'", "zoolib")).mid(1);
    };
    EXPECT_THAT(fixes(), ElementsAre("numpy<1.24", "zoolib>0.3.0"));
    install("scipy", "1.16.0", "Requires-Dist: numpy>=1.25\n");
    EXPECT_THAT(fixes(), ElementsAre("zoolib>0.3.0", "numpy<1.24"));
    listed = {checkedRequirement("numpy==1.21.0")};
    EXPECT_EQ(fixes().value(0), "numpy==1.21.0");
}

TEST_F(FailureTest, AnOldTorchIsOfferedOnlyWhereTheCardAllowsIt) {
    install("torch", "2.7.0");
    project.write("train.py", "from torch._six import inf\n");
    const auto answer = [&] {
        return told(after("from torch._six import inf", "ModuleNotFoundError: No module named 'torch._six'"));
    };
    EXPECT_THAT(answer(), ElementsAre("torch-six-removed", "edit"));
    torchThatFits = v("1.13.1");
    EXPECT_THAT(answer(), ElementsAre("torch-six-removed", "edit", "repair"));
}

TEST_F(FailureTest, AnOldLibraryTakesTheTorchThatItNeedsAlong) {
    install("torch", "2.16.0");
    install("timm", "1.0.30");
    const auto answer = [&] {
        return after("import x", "ImportError: cannot import name 'Nadam' from 'timm.optim.nadam'").fixes;
    };
    EXPECT_TRUE(answer().empty());
    torchThatFits = v("2.15.0");
    EXPECT_EQ(answer().at(0).summary, "Install timm<1.0. Change to PyTorch 2.15.0.");
}

TEST_F(FailureTest, TheProjectsPinIsTriedOnlyForTheLibraryThatWasCalled) {
    install("yacs", "0.1.4");
    install("tqdm", "4.60");
    listed = {checkedRequirement("tqdm==4.1"), checkedRequirement("yacs==0.1.8")};
    project.write("train.py", "import tqdm\nfrom yacs.config import CfgNode as CN\n");
    const QString error = "TypeError: __init__() got an unexpected keyword argument 'new'";
    EXPECT_THAT(told(after("CN(new=True)", error)), ElementsAre("versions-drifted", "yacs==0.1.8"));
    EXPECT_THAT(told(after("Mine(new=True)", error)), ElementsAre("no guess"));
    EXPECT_THAT(told(after("CN(x)", "KeyError: 'x'", "yacs")), ElementsAre("no guess"));
}

TEST_F(FailureTest, AMissingFileIsNamedWithItsWholePath) {
    const Diagnosis found = after("load()", "FileNotFoundError: [Errno 2] No such file or directory: './data/x.csv'");
    EXPECT_THAT(told(found), ElementsAre("data-file-missing"));
    EXPECT_THAT(found.causes.at(0).evidence, Contains(nativePath(project.path("data/x.csv"))));
}

TEST_F(FailureTest, AnEditKeepsTheEncodingAndTheLineEnds) {
    const QString error = "ModuleNotFoundError: No module named 'torch._six'";
    for (const QByteArray& head : QByteArrayList{"# coding: gbk \xd1\xb5\xc1\xb7", "\xef\xbb\xbf# \xe8\xae\xad"}) {
        for (const QByteArray& end : QByteArrayList{"\n", "\r\n"}) {
            EXPECT_EQ(edited(head + end + "from torch._six import inf, string_classes  # old" + end + "go()", error, 2),
                      head + end + "from math import inf" + end + "string_classes = (str, bytes)  # old" + end +
                          "go()");
        }
    }
}

TEST_F(FailureTest, AnEditLeavesStringsCommentsAndLongerNamesAlone) {
    EXPECT_EQ(edited("import numpy as n\nx = n.float(1) + n.float32(2) + my.n.float  # n.float\ny = 'n.float'\n",
                     "AttributeError: module 'numpy' has no attribute 'float'", 2),
              "import numpy as n\nx = float(1) + n.float32(2) + my.n.float  # n.float\ny = 'n.float'\n");
}

TEST_F(FailureTest, TheMainGuardLeavesWhatWorkersNeedAboveIt) {
    EXPECT_EQ(edited("class Data: pass\nfor x in loader:\n    print('''a\nb''')\n",
                     "RuntimeError: An attempt has been made to start a new process before the current process has "
                     "finished its bootstrapping phase.",
                     2),
              "class Data: pass\nif __name__ == \"__main__\":\n    for x in loader:\n        print('''a\nb''')\n");
}

TEST_F(FailureTest, NcclIsReplacedByGloo) {
    EXPECT_EQ(edited("init(backend='nccl')\n", "RuntimeError: Distributed package doesn't have NCCL built in"),
              "init(backend='gloo')\n");
}

TEST_F(FailureTest, ALibrarysFaultIsNeverMendedInTheUsersFiles) {
    project.write("train.py", "import apex\nfrom torch._six import inf\n");
    EXPECT_THAT(told(after("import apex", "ModuleNotFoundError: No module named 'torch._six'", "apex")),
                testing::Not(testing::Contains("edit")));
}

} // namespace
} // namespace torchsetup
