#include "setup/prefix_claim.h"
#include "setup/swap.h"
#include "setup/treatment.h"
#include "setup/workspace.h"
#include "support/testing.h"

#include <QDirIterator>

namespace torchsetup {
namespace {

QStringList contentsOf(const Scratch& scratch) {
    QStringList entries;
    for (QDirIterator files(scratch.path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString name = QDir(scratch.path()).relativeFilePath(files.next());
        entries << (files.fileInfo().isDir() ? name : name + '=' + scratch.read(name));
    }
    entries.sort();
    return entries;
}

// An environment in which torch 1 is to give way to torch 2, and a folder is shared with a package that stays.
class SwapTest : public testing::Test {
protected:
    SwapTest() {
        for (const char* file : {"site/torch/a.py", "site/torch/__pycache__/a.pyc", "site/shared/of_torch",
                                 "site/shared/of_other", "bin/run"}) {
            scratch.write(file, "old");
        }
        scratch.write("site/torch-1.dist-info/RECORD",
                      "torch/a.py,,\nshared/of_torch,,\n../bin/run,,\n../../outside,,\n");
        scratch.write("site/other-1.dist-info/RECORD", "shared/of_other,,\n");
        scratch.write("conda-meta/pytorch-1-0.json", R"({"files": ["bin/run"]})");
        before = contentsOf(scratch);
    }

    std::vector<Journal::Rename> stage() {
        EXPECT_TRUE(journal.begin());
        for (const char* file :
             {"site/torch/b.py", "site/shared/of_torch", "site/torch-2.dist-info/RECORD", "bin/run"}) {
            scratch.write(QString(".torch-setup/open/new/") + file, "new");
        }
        const Inventory inventory{.sitePackages = scratch.path("site"),
                                  .distributions = installedDistributions(scratch.path("site")),
                                  .condaRecords = condaRecords(scratch.path())};
        return planSwap(scratch.path(), inventory, {"torch"}, journal);
    }

    Scratch scratch;
    Journal journal{scratch.path()};
    QStringList before;
};

TEST_F(SwapTest, ReplacesOnlyWhatThePackageOwnsAndUndoBringsItBack) {
    ASSERT_TRUE(journal.apply(stage(), {}) && journal.finish());
    EXPECT_EQ(
        contentsOf(scratch).filter(QRegularExpression("^[^.].*=")),
        (QStringList{"bin/run=new", "site/other-1.dist-info/RECORD=shared/of_other,,\n", "site/shared/of_other=old",
                     "site/shared/of_torch=new", "site/torch-2.dist-info/RECORD=new", "site/torch/b.py=new"}));
    ASSERT_TRUE(journal.undo());
    EXPECT_EQ(contentsOf(scratch), before);
}

TEST_F(SwapTest, AKillAfterAnyRenameIsRolledBack) {
    for (size_t made = 0, all = 1; made <= all; ++made) {
        const auto renames = stage();
        all = renames.size();
        ASSERT_TRUE(journal.apply(renames, {}));
        // Taking the later renames back by hand leaves what a kill would.
        for (size_t index = all; index > made; --index) {
            ASSERT_TRUE(QDir().rename(renames[index - 1].to, renames[index - 1].from));
        }
        EXPECT_TRUE(journal.wasInterrupted());
        ASSERT_TRUE(journal.rollBack());
        EXPECT_EQ(contentsOf(scratch), before) << made;
    }
}

TEST_F(SwapTest, UndoRefusesWhenThePackageHasChangedSince) {
    ASSERT_TRUE(journal.apply(stage(), {}) && journal.finish());
    QDir(scratch.path("site/torch-2.dist-info")).removeRecursively();
    EXPECT_EQ(errorCode(journal.undo()), "changed-since");
}

// Journals and records of format 1 must open in every later release.
TEST(StoredFormats, OneIsRead) {
    const Scratch scratch;
    scratch.write(".torch-setup/undo/journal.json",
                  R"({"format": 1, "renames": [["lib/a", ".torch-setup/open/old/0"]]})");
    scratch.write(".torch-setup/undo/old/0", "old");
    scratch.write(".torch-setup/environment.json",
                  R"({"format": 1, "made_here": true, "complete": true, "cpu_chosen": true, "gpu": 1})");
    ASSERT_TRUE(Journal(scratch.path()).undo());
    EXPECT_EQ(scratch.read("lib/a"), "old");
    const EnvironmentRecord record = readRecord(scratch.path()).value_or(EnvironmentRecord());
    EXPECT_TRUE(record.madeHere && record.isComplete && record.cpuWasChosen && record.onlyGpu == 1);
}

TEST(PrefixClaim, ClearsWhatItMadeAndNothingElse) {
    const Scratch scratch;
    for (const bool userAddsAFile : {false, true}) {
        const auto claim = PrefixClaim::take(scratch.path("a/b/env"));
        ASSERT_TRUE(claim);
        EXPECT_EQ(errorCode(PrefixClaim::take(scratch.path("a/b/env"))), "folder-in-use");
        scratch.write("a/b/env/Scripts/pip.exe", "");
        if (userAddsAFile) {
            scratch.write("a/b/env/thesis.txt", "mine");
        }
    }
    EXPECT_EQ(contentsOf(scratch), (QStringList{"a", "a/b", "a/b/env", "a/b/env/thesis.txt=mine"}));
}

TEST(Cache, IsNotClearedWhileInUseAndKeepsWhatIsNotOurs) {
    const Scratch scratch;
    scratch.write("notes.txt", "mine");
    {
        const auto workspace = Workspace::open(scratch.path());
        scratch.write("wheels/a.whl", "12345");
        EXPECT_EQ(cacheSize(scratch.path()), 5);
        EXPECT_EQ(errorCode(clearCache(scratch.path())), "cache-in-use");
    }
    EXPECT_TRUE(clearCache(scratch.path()));
    EXPECT_EQ(contentsOf(scratch), QStringList{"notes.txt=mine"});
}

Treatment treat(const QString& torch, const QString& failedCheck, const QString& cause) {
    Verification found{.checks = {{failedCheck, Check::Status::Fail}}, .causes = {causeWithCode(cause)}};
    found.inventory = {
        .python = v("3.11"),
        .distributions = {{"torch", torch, {}, true}, {"torchvision", "0.1.0", {}, true}, {"numpy", "2.1.0"}},
        .condaRecords = {{"numpy"}, {"mkl"}}};
    return prescribe(found, {}, shippedCatalog(), Os::Windows);
}

TEST(Treatment, IsTheSmallestThatFitsTheCause) {
    const Build partner = treat("2.7.0+cu126", "torchvision", "torchvision-mismatch").sameBuild.value_or(Build());
    EXPECT_EQ(partner.packages(), QStringList{"torchvision"});
    EXPECT_EQ(partner.torchvision, "0.22.0+cu126");
    EXPECT_EQ(treat("2.2.2+cpu", "numpy", "numpy-abi-mismatch").requirements, QStringList{"numpy<2"});
    EXPECT_EQ(treat("2.7.0+cu126", "openmp", "numpy-crashes").requirements, QStringList{"numpy<2.5.2"});
    EXPECT_EQ(treat("2.7.0+cu126", "openmp", "openmp-duplicate-runtime").reinstalls, QStringList{"numpy==2.1.0"});
    EXPECT_EQ(treat("2.5.1+cpu", "build-fit", "cpu-only-build").newBuild.front().torch.value_or(Version()).text(),
              "2.5.1");
    EXPECT_EQ(treat("2.4.0+cu121", "import", "fbgemm-missing-libomp").newBuild.front().torch.value_or(Version()).text(),
              "2.4");
    EXPECT_EQ(treat("2.5.1", "build-fit", "cpu-only-build").reinstalls, QStringList{"numpy==2.1.0"});
    EXPECT_TRUE(treat("2.7.0+cu126", "device", "no-nvidia-driver").isEmpty());
    EXPECT_TRUE(treat("", "import", "wrong-interpreter").isEmpty());
}

} // namespace
} // namespace torchsetup
