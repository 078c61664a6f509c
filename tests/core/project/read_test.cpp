#include "project/read_project.h"
#include "support/testing.h"

#include <QDir>

namespace torchsetup {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class ProjectReading : public testing::Test {
protected:
    Project read(WorkloadRequest workload = {}) const {
        workload.projects = workload.projects.isEmpty() ? QStringList{scratch.path()} : workload.projects;
        const auto project = readProject(workload, Os::Windows, {shippedCatalog()});
        if (!project) {
            throw std::runtime_error(project.error().message.toStdString());
        }
        return *project;
    }

    static QString textsOf(const std::vector<Requirement>& requirements) {
        QStringList texts;
        std::ranges::transform(requirements, std::back_inserter(texts), &Requirement::text);
        texts.removeDuplicates();
        return texts.join(' ');
    }

    QString wanted(const WorkloadRequest& workload = {}) const { return textsOf(read(workload).requirements); }

    Scratch scratch;
};

TEST_F(ProjectReading, EachKindOfFileOutranksThoseAfterIt) {
    scratch.write("train.py", "import cv2\n");
    EXPECT_EQ(wanted(), "opencv-python");
    scratch.write("README.md",
                  "Just pip install everything.\n```\npip install tqdm==4.1 opencv-python-headless\n```\n");
    EXPECT_EQ(wanted(), "tqdm==4.1 opencv-python-headless");
    scratch.write("setup.py", "from setuptools import setup\nsetup(name='mine', install_requires=['tqdm==4.2'])\n");
    EXPECT_EQ(wanted(), "tqdm==4.2 opencv-python");
    scratch.write("requirements.txt", "tqdm==4.3\n");
    EXPECT_EQ(wanted(), "tqdm==4.3 opencv-python");
    scratch.write("environment.yml", "dependencies:\n  - tqdm=4.4.0\n");
    EXPECT_EQ(wanted(), "tqdm==4.4.0 opencv-python");
    EXPECT_THAT(read().unheeded, ElementsAre("tqdm==4.3", "tqdm==4.2"));
    scratch.write("uv.lock", "[[package]]\nname = 'tqdm'\nversion = '4.5'\n");
    EXPECT_EQ(wanted(), "tqdm==4.5 opencv-python");
    EXPECT_THAT(read().filesRead,
                testing::UnorderedElementsAre("uv.lock", "environment.yml", "requirements.txt", "setup.py"));
}

TEST_F(ProjectReading, ALockPinsWhatIsWantedAndBringsNoDevelopmentTools) {
    scratch.write("pyproject.toml",
                  "[tool.poetry]\nname = 'app'\npackage-mode = false\n[tool.poetry.dependencies]\nrich = '^13'\n");
    scratch.write("poetry.lock",
                  "[[package]]\nname = 'rich'\nversion = '13.1.0'\n[[package]]\nname = 'pytest'\nversion = '8.0'\n");
    EXPECT_EQ(wanted(), "rich==13.1.0");
    EXPECT_EQ(textsOf(read().constraints), "rich==13.1.0 pytest==8.0");
    EXPECT_THAT(read().folders, IsEmpty());
    scratch.write("pylock.toml",
                  "[[packages]]\nname = 'rich'\nversion = '13.2.0'\n[[packages]]\nname = 'uvloop'\nversion = '1'\n"
                  "marker = \"os_name == 'posix'\"\n[[packages]]\nname = 'mdurl'\nversion = '0.1'\n");
    EXPECT_EQ(wanted(), "rich==13.2.0 mdurl==0.1");
}

TEST_F(ProjectReading, ExtrasComeFromEveryKindOfFileAndAnUnknownOneIsRefused) {
    scratch.write("pyproject.toml", "[build-system]\n[project]\nname = 'My_App'\ndependencies = ['a']\n"
                                    "[project.optional-dependencies]\ntrain = ['b']\nall = ['my-app[train]', 'c']\n");
    scratch.write("requirements-docs.txt", "d\n");
    EXPECT_EQ(wanted(), "a");
    EXPECT_EQ(wanted({.extras = {"ALL，docs"}}), "d a c b");
    EXPECT_THAT(read().extrasOffered, testing::UnorderedElementsAre("train", "all", "docs"));
    EXPECT_TRUE(read().folders.at(0).isEditable);
    const auto refused =
        readProject({.projects = {scratch.path()}, .extras = {"tran"}}, Os::Windows, {shippedCatalog()});
    EXPECT_THAT(refused.error().hint, Contains("train"));
}

TEST_F(ProjectReading, SetupFilesAreReadAndNotRun) {
    scratch.write("setup.py",
                  "import setuptools\nopen('ran', 'w')\nBASE = ['a>=1', # 'no'\n 'b']\n"
                  "setuptools.setup(name='x', install_requires=BASE + ['c'], extras_require={'gui': ['d']})\n");
    scratch.write("setup.cfg", "[options]\npython_requires = <3.11\ninstall_requires =\n    e; os_name == 'nt'\n");
    EXPECT_EQ(wanted({.extras = {"gui"}}), "e a>=1 b c d");
    EXPECT_EQ(read().python.text(), "<3.11");
    EXPECT_FALSE(QFile::exists(scratch.path("ran")));
}

TEST_F(ProjectReading, NoLineOfARequirementsFileVanishes) {
    scratch.write("wheels/keep", "");
    scratch.write("sub/ext/setup.py",
                  "from setuptools import setup\nsetup(name='ext', ext_modules=[CUDAExtension('e', [])])\n");
    QDir(scratch.path()).mkpath("sub/empty");
    scratch.write("requirements.txt",
                  "-i https://lab.example/simple\n-f wheels\n--require-hashes\na==1 --hash=sha256:AB\n"
                  "git+https://git.example/b.git@v1#egg=b\n./sub/ext\n-e sub/empty\n./gone\n");
    const Project project = read();
    EXPECT_EQ(textsOf(project.requirements), "a==1 b @ git+https://git.example/b.git@v1#egg=b");
    EXPECT_EQ(project.rules.onlyIndex, "https://lab.example/simple");
    EXPECT_THAT(project.rules.pages, ElementsAre(Contains("file:")));
    EXPECT_THAT(project.rules.hashes.value("a"), ElementsAre("ab"));
    EXPECT_THAT(project.unheeded, ElementsAre("--require-hashes"));
    EXPECT_THAT(project.folders.at(0).needs, ElementsAre("compiler", "toolkit"));
    EXPECT_THAT(project.unavailable.at(0).reason, Contains("is not on this computer"));
    EXPECT_THAT(project.unavailable.at(1).reason, Contains("is empty"));
}

TEST_F(ProjectReading, ALocalOrPrivatePackageIsNeverTakenForItsPublicNamesake) {
    scratch.write("pyproject.toml",
                  "[project]\nname = 'app'\ndependencies = ['rich', 'timm', 'lost']\n[tool.uv.sources]\n"
                  "rich = {path = 'libs/rich'}\ntimm = {index = 'lab'}\nlost = {path = 'gone'}\n"
                  "[[tool.uv.index]]\nname = 'lab'\nurl = 'https://lab.example/simple'\nexplicit = true\n");
    scratch.write("libs/rich/pyproject.toml", "[project]\nname = 'rich'\ndependencies = ['six']\n");
    scratch.write("requirements.txt", "rich\nlost\n");
    const Project project = read();
    EXPECT_EQ(textsOf(project.requirements), "timm six");
    EXPECT_EQ(project.rules.ownIndexes.value("timm"), "https://lab.example/simple");
    EXPECT_EQ(project.folders.at(0).label, "libs/rich");
    EXPECT_EQ(project.unavailable.at(0).requirement, "lost");
}

TEST_F(ProjectReading, OnlySureImportsOfKnownPackagesAreGuessedAndEachCanBeTurnedDown) {
    scratch.write("main.py",
                  "import os, yaml, utils, mystery\nfrom sklearn.svm import SVC\n\"\"\"\nimport timm\n\"\"\"\n"
                  "try:\n    import wandb\nexcept ImportError:\n    pass\ndef plot():\n    import seaborn\nimport "
                  "datasets.coco\n");
    scratch.write("utils.py", "");
    scratch.write("datasets/coco.py", "");
    scratch.write("tests/test_it.py", "import pytest\n");
    scratch.write("demo.ipynb",
                  R"({"cells": [{"cell_type": "code", "source": ["%matplotlib inline\n", "from PIL import Image"]},
                                                {"cell_type": "markdown", "source": "import einops"}]})");
    EXPECT_EQ(wanted(), "pillow scikit-learn pyyaml");
    EXPECT_EQ(read().guesses.value("scikit-learn"), "main.py:2");
    EXPECT_EQ(wanted({.without = {"PyYAML"}}), "pillow scikit-learn");
    EXPECT_EQ(std::ranges::count(read().source.imports, "mystery", &Import::module), 1);
}

TEST_F(ProjectReading, UnusualButValidFilesAreRead) {
    const QString poetry = "[tool.poetry.dependencies]\n";
    scratch.write("依赖（基础）.txt", "base\n");
    const std::vector<std::array<QString, 3>> examples{
        {"a.yml",
         "name: 实验一： 分类\ndependencies:\n- _openmp_mutex=5.1=1_gnu\n- python=3.8.*=*_cpython\n- gmp=6.2.1\n"
         "- pytorch=*=*cuda*\n- numpy[version=\">=1.2\"]\n- torchvision[build=cuda*]\n",
         "torch numpy>=1.2 torchvision"},
        {"a.txt",
         "https://h/x-1-py3-none-any.whl; os_name == 'nt'\ngit+ssh://git@h/a.git\nfoo==1 "
         "--config-settings=a=b\n--only-final :all:\n",
         "x @ https://h/x-1-py3-none-any.whl git+ssh://git@h/a.git foo==1"},
        {"a.txt", "-c 依赖（基础）.txt\n-r 依赖（基础）.txt\none\t# C:\\\ntwo\n", "base one two"},
        {"a.toml", poetry + "python = '>=3.9 <3.12'\na = '~1'\nb = '^0.0.3'\nc = '^20231228'\nd = '>=1,<2 || >=3'\n",
         "a>=1,<2 b>=0.0.3,<0.0.4 c>=20231228,<20231229 d>=3"},
        {"a.toml", poetry + "a = {git = 'https://h/a', tag = 'v1', subdirectory = 's', extras = ['x']}\n",
         "a[x] @ git+https://h/a@v1#subdirectory=s"},
    };
    for (const auto& [file, text, expected] : examples) {
        EXPECT_EQ(wanted({.projects = {scratch.write(file, text.toUtf8())}}), expected) << text.toStdString();
    }
}

TEST_F(ProjectReading, SeveralProjectsAddUp) {
    EXPECT_EQ(wanted({.projects = {scratch.write("a/one.txt", "a\n"), scratch.write("b/two.txt", "b\n")}}), "a b");
}

TEST_F(ProjectReading, FiveThousandRequirementsAreReadAndDeepIncludesAreRefused) {
    QByteArray lines;
    for (int number = 0; number < 5000; ++number) {
        lines += "package" + QByteArray::number(number) + "==1.0\n";
    }
    scratch.write("requirements.txt", lines);
    EXPECT_EQ(read().requirements.size(), 5000U);
    for (int depth = 0; depth < 60; ++depth) {
        scratch.write(QString("deep/%1.txt").arg(depth), "-r " + QByteArray::number(depth + 1) + ".txt\n");
    }
    const auto refused = readProject({.projects = {scratch.path("deep/0.txt")}}, Os::Windows, {shippedCatalog()});
    EXPECT_THAT(refused.error().message, Contains("more than 50 other files"));
}

TEST_F(ProjectReading, TheValueOfAnOptionIsNoPackage) {
    const Project project =
        read({.packages = {"pip install -I tqdm --upgrade-strategy eager --progress-bar off -c c.txt"}});
    EXPECT_EQ(textsOf(project.requirements), "tqdm");
    EXPECT_THAT(project.unheeded, ElementsAre("--constraint c.txt"));
}

TEST_F(ProjectReading, ALineThatIsCutShortHoldsNoPartOfAToken) {
    scratch.write("requirements.txt", "what git+https://oauth2:" + QByteArray(120, 'k') + "@git.example/a/b\n");
    const auto project = readProject({.projects = {scratch.path()}}, Os::Windows, {shippedCatalog()});
    ASSERT_FALSE(project);
    EXPECT_THAT(project.error().message, testing::Not(Contains("kkk")));
}

TEST_F(ProjectReading, APackageMayHaveItsNameOnlyInSetupCfg) {
    scratch.write("pyproject.toml", "[build-system]\nrequires = ['setuptools']\n");
    scratch.write("setup.cfg", "[metadata]\nname = mine\n");
    scratch.write("src/mine/__init__.py", "");
    EXPECT_THAT(read().folders, ElementsAre(testing::Field(&FolderPackage::name, "mine")));
}

} // namespace
} // namespace torchsetup
