#include "project/project_fit.h"
#include "project/read/listing_text.h"
#include "project/read/pasted_command.h"
#include "project/read/project_files.h"
#include "project/read_project.h"
#include "resolve/rules.h"
#include "support/testing.h"

#include <QStringEncoder>

#include <random>

namespace torchsetup {
namespace {

const MachineProfile& ampere() {
    static const MachineProfile machine = pc({card("RTX 3060", "8.6")}, "581.57");
    return machine;
}

// "torch python numpy other...", or the error's code.
QString chosenFor(const Result<Project>& project, const MachineProfile& machine = ampere(),
                  const BuildFilter& filter = {}, QDate asOf = {}) {
    if (!project) {
        return project.error().code;
    }
    const CompanionFacts companions;
    const ProjectFit fit(*project, companions, asOf, machine, shippedCatalog(), filter);
    const auto build = resolve(machine, shippedCatalog(), fit.preferred()).build;
    if (!build) {
        return build.error().code;
    }
    const auto outcome = fit.outcomeFor(*build);
    return (QStringList{build->label(), build->python.text(), outcome.numpy.text()} + textsOf(outcome.requirements) +
            project->rules.extraIndexes + project->rules.pages)
        .join(' ');
}

Result<Project> projectOf(const WorkloadRequest& workload) {
    return readProject(workload, Os::Windows, {shippedCatalog()});
}

Result<Project> projectIn(const QString& path) {
    return projectOf({.projects = {path}});
}

Result<Project> pasted(const QString& text) {
    return projectOf({.packages = {text}});
}

struct ProjectExample {
    QString file;
    QString text;
    QString expected;
};

const std::vector<ProjectExample>& projectExamples() {
    static const std::vector<ProjectExample> examples{
        {"requirements.txt",
         "# 课程\ntorch==1.12.1+cu113  # pinned\n--extra-index-url "
         "https://download.pytorch.org/whl/cu113\ntqdm>=4.6,<5\n",
         "1.12.1+cu113 3.10 numpy<2 tqdm>=4.6,<5"},
        {"requirements.txt", "torchvision==0.15.2\n-f https://data.example/whl\n",
         "2.0.1+cu118 3.11 numpy<2 https://data.example/whl"},
        {"requirements.txt", "torch>=1.8,<2.3\nnumpy==1.21.5\n", "2.2.2+cu121 3.10 numpy<2,==1.21.5"},
        {"requirements.txt",
         "torch==2.3.1\nnvidia-cublas-cu12==12.1.3.1\ntriton==2.3.1\nnvidia-ml-py\ncertifi @ "
         "file:///croot/certifi_1671487769961/work/certifi\n-e .\n",
         "2.3.1+cu121 3.12 numpy<2 nvidia-ml-py certifi"},
        {"requirements.txt",
         "torch==2.2.2; sys_platform == \"darwin\"\ntorch==2.5.1; sys_platform != \"darwin\"\npywin32; os_name == "
         "'nt'\nuvloop; os_name != 'nt'\n",
         "2.5.1+cu124 3.12 numpy pywin32"},
        {"requirements.txt",
         "torch @ https://download.pytorch.org/whl/cu118/torch-2.0.1%2Bcu118-cp310-cp310-linux_x86_64.whl\nrich==13.0 "
         "\\\n  --hash=sha256:00\n",
         "2.0.1+cu118 3.11 numpy<2 rich==13.0"},
        {"requirements.txt",
         "python=3.8.13=h12debd9_0\npytorch=1.10.0=py3.8_cuda11.3_cudnn8.2.0_0\nzlib=1.2.12=h5eee18b_3\nyaml=0.2.5="
         "h7b6447c_0\nsix=1.16.0=pyhd3eb1b0_1\n",
         "1.10.0+cu113 3.8 numpy<2 six==1.16.0"},
        {"environment.yml",
         "name: paper\nchannels:\n  - pytorch\ndependencies:\n  - python=3.9\n  - "
         "pytorch=1.12.1=py3.9_cuda11.3_cudnn8_0\n  - conda-forge::opencv>=4.5\n  - pip\n  - pip:\n      - "
         "einops==0.6.1\n",
         "1.12.1+cu113 3.9 numpy<2 opencv-python>=4.5 einops==0.6.1"},
        {"environment.yaml",
         "dependencies:\n  - pytorch=1.11\n  - cudatoolkit=11.3\n  - scipy=1.7\n  - python>=3.7,<3.9\n",
         "1.11.0+cu113 3.8 numpy<2 scipy==1.7.*"},
        {"pyproject.toml",
         "[project]\nrequires-python = \">=3.10,<3.12\"\ndependencies = [\n  \"torch~=2.6.0\",\n  "
         "\"datasets[audio]>=2\",\n]\n[[tool.uv.index]]\nurl = \"https://download.pytorch.org/whl/cu118\"\n",
         "2.6.0+cu118 3.11 numpy datasets[audio]>=2"},
        {"pyproject.toml",
         "[tool.poetry.dependencies]\npython = \"~3.10\"\ntorch = { version = \"2.1.2\" }\ntimm = \"^0.9.2\"\n",
         "2.1.2+cu121 3.10 numpy<2 timm>=0.9.2,<0.10"},
    };
    return examples;
}

TEST(Project, FilesAreReadAsTheyComeInRepositories) {
    for (const auto& [file, text, expected] : projectExamples()) {
        const Scratch scratch;
        scratch.write(file, text.toUtf8());
        EXPECT_EQ(chosenFor(projectIn(scratch.path())), expected) << text.toStdString();
    }
}

TEST(Project, ThePlanIsTheSameHoweverTheFileWasSavedOrTyped) {
    std::mt19937 random(7);
    const auto oneOf = [&](const QStringList& choices) {
        return choices.at(static_cast<int>(random() % choices.size()));
    };
    static const QRegularExpression comparison(R"((?<=[a-z\]])(==|>=|~=)(?=\d))");
    for (int round = 0; round < 150; ++round) {
        auto [file, text, expected] = projectExamples().at(round % projectExamples().size());
        text.replace(comparison, oneOf({R"(\1)", R"( \1 )", R"(\1 )"})).replace("tqdm", oneOf({"tqdm", "TQDM"}));
        text.replace(QRegularExpression(R"((?<![/.\w])torch(?!\w))"), oneOf({"torch", "Torch", "TORCH"}));
        text.replace("==", oneOf({"==", "＝＝"})).replace('\n', oneOf({"\n", "\r\n", "\r", "  \n"}));
        const auto encoding =
            std::array{QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}.at(random() % 3);
        const bool hasMark = encoding != QStringEncoder::Utf8 || random() % 2 == 0;
        const Scratch scratch;
        scratch.write(
            oneOf({file, file.toUpper()}),
            QStringEncoder(encoding, hasMark ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default)(text));
        EXPECT_EQ(chosenFor(projectIn(scratch.path())), expected) << text.toStdString();
    }
}

TEST(Project, CurlyQuotesAreTextInAFileThatHasQuotesOfItsOwn) {
    const Scratch scratch;
    scratch.write("pyproject.toml", "[project]\ndescription = \"A “fast” model\"\ndependencies = [\"tqdm\"]\n");
    EXPECT_EQ(chosenFor(projectIn(scratch.path())), "2.16.0+cu132 3.12 numpy tqdm");
}

TEST(Project, IncludesAreFollowedOnceAndAFaultIsNamedByItsLine) {
    const Scratch scratch;
    scratch.write("requirements.txt", "-r sub\\base.txt\n-c sub/limits.txt\n# \xbf\xce\xb3\xcc in GBK\n");
    scratch.write("sub/base.txt", "-r ../requirements.txt\ntqdm\n");
    scratch.write("sub/limits.txt", "torch<2.6\nunused==1\n");
    EXPECT_EQ(chosenFor(projectIn(scratch.path())), "2.5.1+cu124 3.12 numpy tqdm");
    EXPECT_THAT(projectIn(scratch.write("a.txt", "tqdm\n\nplease install torch\n")).error().message,
                Contains("Line 3"));
    EXPECT_THAT(projectIn(scratch.write("a.yml", "dependencies:\n  - a\n - [")).error().message, Contains("Line 3"));
    EXPECT_THAT(projectIn(scratch.write("a.toml", "[project]\nx = \n")).error().message, Contains("Line 2"));
    EXPECT_THAT(projectIn(scratch.write("b.toml", "[:project]\n")).error().message, Contains("Line 1"));
    EXPECT_THAT(projectIn(scratch.write("c.toml", "[project]\nx = 1。\n")).error().message, Contains("Line 2"));
    EXPECT_THAT(projectIn(scratch.write("d.toml", "[project]\ndependencies = [\"é。\"] # я\n")).error().message,
                Contains("é。"));
    EXPECT_THAT(projectIn(scratch.write("e.toml", "[project]\ndependencies = ['é。']\n")).error().message,
                Contains("é。"));
    EXPECT_EQ(projectIn(scratch.write("empty.txt", ""))->notes.at(0).code, "no-packages");
    EXPECT_EQ(errorCode(projectIn(scratch.write("b.txt", "-r absent.txt"))), "file-unreadable");
    EXPECT_EQ(errorCode(projectIn(scratch.write("c.txt", QByteArray("t\0o\0", 4)))), "project-invalid");
    EXPECT_EQ(errorCode(projectIn(scratch.write("d.txt", QByteArray(largestProjectFile + 1, '#')))), "file-too-large");
}

TEST(Project, PastedCommandsAreReadAsChoices) {
    EXPECT_EQ(
        chosenFor(pasted(
            "(base) C:\\Users\\a> conda install pytorch==2.1.0 torchvision pytorch-cuda=11.8 -c pytorch -c nvidia")),
        "2.1.0+cu118 3.11 numpy<2");
    EXPECT_EQ(
        chosenFor(pasted(
            "conda create -n d2l python=3.9 -y\nconda activate d2l\npython -m pip install “torch == 1.12.0” \\\n d2l")),
        "1.12.0+cu116 3.9 numpy<2 d2l");
    EXPECT_EQ(chosenFor(pasted("pip3 install torch --index-url=https://download.pytorch.org/whl/cu126")),
              "2.14.1+cu126 3.12 numpy");
    EXPECT_EQ(chosenFor(pasted("timm>=0.9,<1，einops、 tqdm")), "2.15.0+cu132 3.12 numpy timm>=0.9,<1 einops tqdm");
    EXPECT_EQ(chosenFor(pasted("pip install -r requirements.txt")), "bad-package");
}

TEST(Project, APinThatCannotBeUsedMovesToTheNearestAndOnlyTheUsersOwnIsRefused) {
    const MachineProfile blackwell = pc({card("RTX 5060", "12.0")}, "576.88");
    EXPECT_EQ(chosenFor(pasted("torch==2.7.0+cu126"), blackwell), "2.7.0+cu128 3.12 numpy");
    EXPECT_EQ(chosenFor(pasted("torch==1.12.1"), blackwell), "2.7.0+cu128 3.12 numpy");
    EXPECT_EQ(chosenFor(pasted("torchvision==0.5.0"), blackwell), "2.7.0+cu128 3.12 numpy");
    EXPECT_EQ(chosenFor(pasted("torch==1.4.0")), "1.8.0+cu111 3.9 numpy<2");
    EXPECT_EQ(chosenFor(pasted("torch==1.8.0"), ampere(), TorchRequest{.python = v("3.12")}),
              "2.2.0+cu121 3.12 numpy<2");
    EXPECT_EQ(chosenFor(pasted("tqdm"), blackwell, TorchRequest{.torch = v("1.12.1")}), "no-kernels");
    EXPECT_EQ(chosenFor(pasted("torch==1.12.1 numpy==1.19.5"), blackwell, TorchRequest{.torch = v("2.9.1")}),
              "2.9.1+cu128 3.12 numpy");
    EXPECT_EQ(chosenFor(pasted("torch<2 torchvision>=0.20")), "1.8.0+cu111 3.9 numpy<2");
}

TEST(Project, LimitsThatPackagesDoNotDeclareChooseTorchOrHoldThePackageBack) {
    EXPECT_EQ(chosenFor(pasted("torch==2.7.0 numpy==1.19.5")), "2.7.0+cu128 3.9 numpy");
    EXPECT_EQ(chosenFor(pasted("basicsr")), "2.1.2+cu121 3.11 numpy<2 basicsr");
    EXPECT_EQ(chosenFor(pasted("sympy==1.13.1")), "2.6.0+cu126 3.12 numpy sympy==1.13.1");
    EXPECT_EQ(chosenFor(pasted("torch==2.5.1 transformers")), "2.5.1+cu124 3.12 numpy transformers<4.52");
}

TEST(Project, APinnedLibraryGetsATorchThatItCanImportOrMovesWhereTheCardForbidsThat) {
    EXPECT_EQ(chosenFor(pasted("timm==0.3.2")), "1.8.1+cu111 3.9 numpy<2 timm==0.3.2");
    EXPECT_EQ(chosenFor(pasted("torch==2.7.0 timm==0.3.2")), "2.7.0+cu128 3.12 numpy timm");
}

TEST(Project, ANameThatAScriptNeedsToStartOutranksABuildOfLastResort) {
    const MachineProfile ada = pc({card("RTX 4060", "8.9")}, "581.57");
    const Scratch scratch;
    scratch.write("requirements.txt", "torch==1.4.0\n");
    scratch.write("main.py", "import torch\n");
    EXPECT_EQ(chosenFor(projectIn(scratch.path()), ada), "2.0.0+cu118 3.11 numpy<2");
    scratch.write("main.py", "from torch._six import inf\nfrom torchtext.data import Field\n");
    EXPECT_EQ(chosenFor(projectIn(scratch.path()), ada), "1.7.0+cu110 3.8 numpy<2 torchtext<0.7");
}

TEST(Project, ADateChoosesTorchAndPythonOfItsTimeAsFarAsTheCardAllows) {
    const auto old = projectOf({.packages = {"tqdm"}, .asOf = "2022/9/1"});
    EXPECT_EQ(chosenFor(old, ampere(), {}, QDate(2022, 9, 1)), "1.12.1+cu116 3.9 numpy<2 tqdm");
    EXPECT_EQ(chosenFor(old, pc({card("RTX 5060", "12.0")}, "576.88"), {}, QDate(2022, 9, 1)),
              "2.7.1+cu128 3.9 numpy tqdm");
    EXPECT_EQ(errorCode(projectOf({.asOf = "last year"})), "bad-date");
}

TEST(Project, KnownBreaksAreAvoidedAndOnlyInTheProjectsOwnCode) {
    const Scratch scratch;
    scratch.write("requirements.txt", "torch>=1.8\n");
    scratch.write(
        "safe.py",
        "# torch.load(a)\nm.load_state_dict(torch.load(a))\ntorch.load(f(a),\n  weights_only=True)\nnp.float32\n");
    for (const QString mark : {"venv/pyvenv.cfg", "runtime/python.exe", "cache/torch-setup-files.txt"}) {
        scratch.write(mark, "");
        scratch.write(mark.section('/', 0, 0) + "/old.py", "from torch._six import inf\n");
    }
    EXPECT_EQ(chosenFor(projectIn(scratch.path())), "2.16.0+cu132 3.12 numpy");
    EXPECT_TRUE(projectIn(scratch.path())->source.breaks.empty());
    scratch.write("main.py", "import safe, models.experimental, log, utils\n");
    scratch.write("log.py", "");
    scratch.write("utils.py", "");
    scratch.write("models/experimental.py", "\r\nckpt = torch.load(attempt_download(w), map_location='cpu')\r\n");
    EXPECT_EQ(chosenFor(projectIn(scratch.path())), "2.16.0+cu132 3.12 numpy") << "torch.load is listed, and no more";
    EXPECT_EQ(projectIn(scratch.path("requirements.txt"))->source.breaks.at(0).place, "models/experimental.py:2");
    scratch.write("log.py", "rows = rows.append({'loss': loss.item()}, ignore_index=True)\n");
    EXPECT_EQ(projectIn(scratch.path())->rangeOf("pandas").text(), "<2");
    scratch.write("utils.py", "x = y.astype(np.int)\n");
    EXPECT_EQ(chosenFor(projectIn(scratch.path())), "2.16.0+cu132 3.11 numpy<1.24");
    scratch.write("ops.cu", "#include <THC/THC.h>\n");
    EXPECT_EQ(chosenFor(projectIn(scratch.path())), "1.10.2+cu113 3.9 numpy<2,<1.24");
}

TEST(Project, GetsTorchScriptUnderAnySpellingOfItsImport) {
    const auto torchFor = [](const QByteArray& code) {
        const Scratch scratch;
        scratch.write("main.py", code);
        return chosenFor(projectIn(scratch.path())).section('+', 0, 0);
    };
    for (const char* code : {"import torch\ntorch.jit.load(f)", "import torch as th\n@th.jit.script\ndef f(): pass",
                             "from torch import nn, jit\njit.trace(m, x)", "import os, torch.jit as J\nJ.save(m, f)",
                             "from torch import (\n  nn,\n  jit as j,\n)\nj.script(m)",
                             "from torch.jit import script as s", "from torch.jit import *"}) {
        EXPECT_EQ(torchFor(code), "2.15.0") << code;
    }
    for (const char* code :
         {"import torch\ntorch.jit.is_scripting() # torch.jit.script",
          "import torch\nfrom paddle import jit\njit.save(m)", "import torch\nfrom . import jit\njit.load(f)",
          "from torch.jit import script_if_tracing"}) {
        EXPECT_EQ(torchFor(code), "2.16.0") << code;
    }
    EXPECT_THAT(chosenFor(pasted("timm==0.9.16")), Contains("2.15.0"));
    EXPECT_THAT(chosenFor(pasted("timm")), Contains("2.16.0"));
}

TEST(Project, IsToldThatItsTorchIsOlderThanWeInstall) {
    const Error error = resolve(ampere(), shippedCatalog(), TorchRequest{.torch = v("1.4.0")}).build.error();
    EXPECT_THAT(error.message, Contains("does not install releases as old as PyTorch 1.4.0"));
    EXPECT_EQ(error.suggestions.at(0).option, "torch");
}

} // namespace
} // namespace torchsetup
