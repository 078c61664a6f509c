#include "catalog/library_names.h"
#include "project/code/source_scan.h"
#include "project/code_remarks.h"
#include "project/project_date.h"
#include "project/read_project.h"
#include "support/testing.h"

#include <QDirIterator>

namespace torchsetup {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class ProjectCode : public testing::Test {
protected:
    Result<Project> tryRead(const QStringList& entries = {}) const {
        return readProject({.projects = {scratch.path()}, .entries = entries}, Os::Windows, {shippedCatalog()});
    }
    Project read(const QStringList& entries = {}) const { return tryRead(entries).value(); }
    QString wanted(const QStringList& entries = {}) const { return textsOf(read(entries).requirements).join(' '); }

    // The upper limits that this code puts on versions.
    QString limitsOf(const QByteArray& code) {
        scratch.write("main.py", code);
        QStringList limits;
        for (const KnownBreak& known : read().source.breaks) {
            limits << known.package + '<' + known.from.text();
        }
        limits.removeDuplicates();
        return limits.join(' ');
    }

    QString windowsFaultsOf(const QByteArray& code) {
        scratch.write("main.py", code);
        QStringList faults;
        for (const WindowsFault& fault : read().source.windowsFaults) {
            faults << fault.cause + ' ' + fault.place;
        }
        return faults.join(' ');
    }

    QString dateWhenSavedOn(const QDate& day) const {
        for (QDirIterator files(scratch.path(), {"*.py"}, QDir::Files); files.hasNext();) {
            QFile file(files.next());
            EXPECT_TRUE(file.open(QIODevice::Append) &&
                        file.setFileTime(day.startOfDay(), QFile::FileModificationTime));
        }
        return dateToGoBackTo(read(), QDate(2026, 12, 31)).toString("yyyy-MM");
    }

    Scratch scratch;
};

TEST_F(ProjectCode, EntryPointsComeFromTheReadmeItsScriptsAndTheProjectsCommands) {
    for (const char* file :
         {"tools/prepare_data.py", "src/fit.py", "train.py", "other.py", "kit/__init__.py", "kit/cli.py"}) {
        scratch.write(file, "import torch\n");
    }
    scratch.write("scripts/go.sh", "cd src\npython -u fit.py \\\n  --lr $1\n");
    scratch.write("pyproject.toml", "[project]\nname = 'kit'\n[project.scripts]\nkit-run = 'kit.cli:main'\n");
    scratch.write(
        "README.md",
        "```\npython tools/prepare_data.py\n$ CUDA_VISIBLE_DEVICES=0 python3 train.py \\\n  --epochs 2 # fast\n"
        "bash scripts/go.sh\npython absent.py\n```\n");
    QStringList found;
    for (const EntryPoint& entry : read().source.entryPoints) {
        found << entry.command + " | " + entry.file + " | " + entry.from + (entry.isChosen ? " *" : "");
    }
    EXPECT_THAT(found, ElementsAre("CUDA_VISIBLE_DEVICES=0 python3 train.py --epochs 2 | train.py | README.md:3 *",
                                   "cd src && python -u fit.py --lr $1 | src/fit.py | scripts/go.sh:2 *",
                                   "kit-run | kit/cli.py | pyproject.toml *",
                                   "python tools/prepare_data.py | tools/prepare_data.py | README.md:2",
                                   "python other.py | other.py | other.py"));
    EXPECT_THAT(read({"scripts\\go.sh", "OTHER.py"}).source.chosenFiles(), ElementsAre("src/fit.py", "other.py"));
    EXPECT_EQ(errorCode(tryRead({"trian.py"})), "no-such-entry");
}

TEST_F(ProjectCode, OnlyWhatTheChosenScriptsReachIsNeeded) {
    scratch.write("README.md", "Run `python train.py`.\n");
    scratch.write("train.py", "from lib import net\n");
    scratch.write("lib/net.py", "import einops\nfrom . import blocks\nif __name__ == '__main__':\n    import thop\n");
    scratch.write("lib/blocks.py", "import timm\ndef never():\n    import wandb\n");
    scratch.write("tools/convert.py", "import tensorflow\nimport numpy as np\nnp.float\n");
    EXPECT_EQ(wanted(), "einops timm");
    EXPECT_THAT(read().source.breaks, IsEmpty());
    EXPECT_THAT(noteOnSideImports(read(), {"numpy"}, shippedCatalog().projects).value().message,
                Contains("tensorflow (tools/convert.py:1)"));
    EXPECT_EQ(wanted({"tools/convert.py"}), "numpy tensorflow");
}

TEST_F(ProjectCode, ModulesThatAreImportedByAComputedNameCount) {
    scratch.write("train.py", "import models\n");
    scratch.write("models/__init__.py", "import importlib\nimportlib.import_module('models.' + name)\n");
    scratch.write("models/unet.py", "import einops\n");
    scratch.write("models/mamba.py", "import flash_attn\n");
    EXPECT_EQ(wanted(), "einops");
    scratch.write("train.py", "from importlib import import_module\nimport_module(f'nets.{name}')\n");
    scratch.write("nets/vit.py", "import timm\n");
    EXPECT_EQ(wanted(), "timm");
}

TEST_F(ProjectCode, AModuleInAFolderThatTheScriptAddsToThePathIsItsOwn) {
    scratch.write("train.py", "import sys\nsys.path.append('core')\nimport datasets\n");
    scratch.write("core/datasets.py", "import einops\n");
    EXPECT_EQ(wanted(), "einops");
}

TEST_F(ProjectCode, TheProjectIsNotFetchedAgainByItsOwnReadme) {
    scratch.write("setup.py", "from setuptools import setup\nsetup(name='my_net')\n");
    scratch.write("README.md", "```\npip install git+https://git.example/lab/my-net.git\npip install tqdm\n```\n");
    EXPECT_EQ(wanted(), "tqdm");
}

TEST_F(ProjectCode, AnApplicationThatSetuptoolsWouldRefuseIsNotInstalledItself) {
    scratch.write("pyproject.toml", "[build-system]\nrequires = ['setuptools']\n[project]\nname = 'app'\n");
    scratch.write("models/net.py", "");
    EXPECT_EQ(read().folders.size(), 1);
    scratch.write("segment/train.py", "");
    EXPECT_THAT(read().folders, IsEmpty());
}

TEST_F(ProjectCode, ALargeFrameworkThatOnlyAFunctionImportsIsGuessedIfTheReadmeListsIt) {
    scratch.write("main.py", "def log():\n    import tensorflow\nlog()\n");
    EXPECT_EQ(wanted(), "");
    scratch.write("README.md", "## Dependencies\n* [TensorFlow 1.3+](https://tf.example) (for logs)\n");
    EXPECT_EQ(wanted(), "tensorflow");
}

TEST_F(ProjectCode, ALostNameWhoseErrorIsCaughtIsNoSureNeed) {
    scratch.write("main.py", "import numpy\ntry:\n    kind = numpy.float\nexcept:\n    kind = float\n");
    EXPECT_EQ(read().source.breaks.at(0).when, When::Sometimes);
}

TEST_F(ProjectCode, ACondaExportMayHaveEpochs) {
    scratch.write("requirements.txt", "x264=1!152.20180806=h14c3975_0\ntqdm=4.56.0=pyhd3eb1b0_0\n");
    EXPECT_EQ(wanted(), "tqdm==4.56.0");
}

TEST_F(ProjectCode, AnImportWithAFallbackIsNoNeed) {
    EXPECT_EQ(limitsOf("try:\n    from torch._six import inf\nexcept ImportError:\n    from torch import inf\n"), "");
    EXPECT_EQ(limitsOf("import torch\nif torch.__version__ < '2':\n    from torch._six import inf\n"), "");
    EXPECT_EQ(limitsOf("try:\n    from torch._six import inf\nexcept ImportError:\n    raise\n"), "torch<2.0");
    scratch.write("main.py", "try:\n    import wandb\nexcept ImportError:\n    wandb = None\n"
                             "try:\n    import apex\nexcept ImportError:\n    import tensorboardX\n");
    EXPECT_EQ(wanted(), "tensorboardx");
}

TEST_F(ProjectCode, TheProjectsExtrasNamePackagesAndAnUnknownNameIsNeverGuessed) {
    scratch.write("pyproject.toml", "[project]\nname = 'toy'\ndependencies = "
                                    "['torch']\n[project.optional-dependencies]\nother = ['rare-thing>=2']\n");
    scratch.write("agent.py", "import torch, no_such_thing\n");
    scratch.write("agent_other.py", "import rare_thing\n");
    EXPECT_EQ(wanted(), "torch");
    EXPECT_EQ(noteOnSideImports(read(), {}, shippedCatalog().projects).value().suggestions.at(0).value, "other");
    EXPECT_EQ(wanted({"agent_other.py"}), "torch rare-thing>=2");
}

TEST_F(ProjectCode, AFolderOfSeveralProjectsAsksWhichOne) {
    scratch.write("mnist/main.py", "import torch\n");
    scratch.write("mnist/requirements.txt", "tqdm\n");
    EXPECT_EQ(wanted(), "tqdm torch");
    scratch.write("gan/train.py", "");
    scratch.write("gan/requirements.txt", "lmdb\n");
    const Error question = tryRead().error();
    EXPECT_EQ(question.code, "choose-sub-project");
    EXPECT_THAT(question.suggestions, ElementsAre(Suggestion{"gan/train.py", "entry", "gan/train.py"},
                                                  Suggestion{"mnist/main.py", "entry", "mnist/main.py"}));
    EXPECT_EQ(wanted({"gan/train.py"}), "lmdb");
    EXPECT_EQ(wanted({"gan"}), "lmdb");
}

TEST_F(ProjectCode, VersionsThatTheCodeAssertsOrTheReadmeNamesAreHeeded) {
    scratch.write("main.py", "import einops, timm, torch\nassert einops.__version__ == \"0.4.1\"\n");
    scratch.write("README.md", "## Requirements\n- PyTorch 1.8\n- `timm==0.4.12`\n\nOur einops 2.0 variant is faster "
                               "than theirs by far, as we show.\n");
    EXPECT_EQ(read().rangeOf("einops").pinned(), "0.4.1");
    EXPECT_THAT(textsOf(read().wishes), ElementsAre("timm==0.4.12"));
    EXPECT_THAT(textsOf(read().wantsOfTorch), testing::Contains("torch==1.8.*"));
}

TEST_F(ProjectCode, TheTablesKnowWhichReleaseLostAName) {
    const std::vector<std::pair<QByteArray, QString>> cases{
        {"from torch._six import inf", "torch<2.0"},
        {"from torch._six import container_abcs", "torch<2.0 torch<1.9"},
        {"import torch\ntorch.rfft(x)", "torch<1.8"},
        {"from torchvision.transforms.functional_tensor import rgb_to_grayscale", "torchvision<0.17"},
        {"from torchvision.models.utils import load_state_dict_from_url", "torchvision<0.11"},
        {"import torchaudio as ta\nta.set_audio_backend('x')", "torchaudio<2.9"},
        {"import numpy as onp\nonp.float(1)", "numpy<1.24"},
        {"from numpy import Inf", "numpy<2.0"},
        {"from PIL import Image\nImage.ANTIALIAS", "pillow<10.0"},
        {"from transformers import (\n  BertModel,\n  AdamW)", "transformers<4.50"},
        {"from datasets import load_metric", "datasets<3.0"},
        {"from huggingface_hub import cached_download", "huggingface-hub<0.26"},
        {"import pytorch_lightning as pl\npl.Trainer.add_argparse_args(p)", "pytorch-lightning<2.0"},
        {"from skimage.measure import compare_ssim", "scikit-image<0.18"},
        {"import scipy.misc\nscipy.misc.imread(f)", "scipy<1.3"},
        {"from sklearn.externals import joblib", "scikit-learn<0.23"},
        {"from sklearn.datasets import load_boston\nload_boston()", "scikit-learn<1.2"},
        {"import librosa\nlibrosa.output.write_wav(f)", "librosa<0.8"},
        {"from scipy.signal import kaiser", "scipy<1.13"},
        {"from moviepy.editor import VideoFileClip", "moviepy<2.0"},
        {"import pkg_resources", "setuptools<82.0"},
        {"import numpy as np\nnp.bool, np.float32, 'np.float' # np.int", ""},
        {"import numpy as np\nx = np.inf if hasattr(np, 'inf') else np.Inf", ""},
    };
    for (const auto& [code, limits] : cases) {
        EXPECT_EQ(limitsOf(code), limits) << code.toStdString();
    }
}

TEST_F(ProjectCode, ANameThatCameBackRulesOutOnlyTheSeriesBetween) {
    scratch.write("main.py", "import numpy as np\nnp.bool\n");
    EXPECT_THAT(textsOf(read().wishes), ElementsAre("numpy!=1.24.*,!=1.25.*,!=1.26.*"));
}

TEST(LibraryNames, EveryTableCanBeReadAndNamesOnlyKnownPackages) {
    int tables = 0;
    for (QDirIterator files(":/names"); files.hasNext();) {
        const QString package = QFileInfo(files.next()).baseName();
        if (package == "uses" || package == "torch-newest") {
            continue;
        }
        ++tables;
        EXPECT_TRUE(dateOfSeries(package, Version()).isValid()) << package.toStdString();
        const QString module = decodeText(readResource("names/" + package + ".txt"))
                                   .section("modules ", 1)
                                   .simplified()
                                   .section(' ', 0, 0);
        EXPECT_EQ(shippedCatalog().projects.packagesOf(module).value(0), package);
    }
    EXPECT_GE(tables, 40);
    EXPECT_TRUE(newestTorchInTables().series.covers(shippedCatalog().builds.front().release))
        << "run tools/names/update";
}

TEST_F(ProjectCode, TheDateComesFromThePinsAndTheCodeAndNeverPrecedesWhatItUses) {
    scratch.write("main.py", "import torch\n");
    EXPECT_EQ(dateWhenSavedOn({2026, 6, 1}), "");
    EXPECT_EQ(dateWhenSavedOn({1980, 1, 1}), "");
    EXPECT_EQ(dateWhenSavedOn({2020, 3, 1}), "2020-03");
    scratch.write("main.py", "import torch\ntorch.compile(m)\n");
    EXPECT_EQ(dateWhenSavedOn({2020, 3, 1}), "2023-04");
    scratch.write("main.py", "import torch\n");
    scratch.write("requirements.txt", "torch==1.8.1\ntqdm\nscipy\n");
    EXPECT_EQ(dateWhenSavedOn({2026, 6, 1}), "2021-09");
    scratch.write("requirements.txt", "einops==0.4.1\ntqdm\nscipy\n");
    EXPECT_EQ(dateWhenSavedOn({2026, 6, 1}), "") << "one old pin does not date a project of today";
}

TEST_F(ProjectCode, WhatFailsOnlyOnWindowsIsFoundWithItsLine) {
    EXPECT_EQ(windowsFaultsOf("import torch.distributed as d\nd.init_process_group(\n  backend='nccl')"),
              "distributed-not-on-windows main.py:2");
    EXPECT_EQ(windowsFaultsOf("d.init_process_group('nccl' if ok else 'gloo')"), "");
    EXPECT_EQ(windowsFaultsOf("\nDataLoader(data, num_workers=2)"), "main-guard-missing main.py:2");
    EXPECT_EQ(windowsFaultsOf("DataLoader(data, num_workers=0)"), "");
    EXPECT_EQ(windowsFaultsOf("def main():\n  DataLoader(data, num_workers=2)\nif __name__ == '__main__':\n  main()"),
              "");
    EXPECT_EQ(windowsFaultsOf("import os, fcntl"), "unix-only-module main.py:1 (fcntl)");
    EXPECT_EQ(windowsFaultsOf("import sys\nif sys.platform != 'win32':\n  import fcntl"), "");
    scratch.write("run.sh", "python main.py --fast\n");
    EXPECT_EQ(windowsFaultsOf(""), "shell-script run.sh:1");
}

TEST_F(ProjectCode, CythonModulesAndLfsPointersAreFound) {
    scratch.write("train.py", "from fast.kernel import twice\n");
    scratch.write("fast/kernel.pyx", "");
    scratch.write("fast/unused.pyx", "");
    scratch.write("weights/net.pth",
                  "version https://git-lfs.github.com/spec/v1\noid sha256:" + QByteArray(64, 'a') + "\nsize 12345\n");
    const SourceScan source = read().source;
    EXPECT_THAT(source.lfsPointers, ElementsAre("weights/net.pth"));
    EXPECT_EQ(wanted(), "cython setuptools");
    ASSERT_EQ(source.cythonModules.size(), 1);
    scratch.write("fast/kernel.cp39-win_amd64.pyd", "");
    EXPECT_TRUE(source.cythonModules.front().isBuiltFor(Os::Windows, v("3.9")));
    EXPECT_FALSE(source.cythonModules.front().isBuiltFor(Os::Windows, v("3.12")));
}

#ifndef Q_OS_WIN
TEST(SourceScan, FindsCodeAmongThousandsOfImages) {
    const Scratch scratch;
    for (int number = 0; number < 6000; ++number) {
        const QString name = QString::number(number);
        ASSERT_TRUE(number % 500 == 0
                        ? writeScratchFile(scratch.path("m" + name + ".py"), "import needed" + name.toUtf8())
                        : writeScratchFile(scratch.path(name + ".jpg"), {}));
    }
    EXPECT_EQ(scanSource(scratch.path(), shippedCatalog().projects).imports.size(), 12);
}
#endif

} // namespace
} // namespace torchsetup
