#include "environment/change/staging.h"
#include "environment/change/stored_change.h"
#include "plan/new_environment.h"
#include "support/testing.h"
#include "system/file_tree.h"

#include <QCryptographicHash>
#include <QScopeGuard>

namespace torchsetup {
namespace {

constexpr const char* sitePath = hostOs == Os::Windows ? "Lib/site-packages/" : "lib/python3.12/site-packages/";

// As pip does it, below `root`. The names start at site-packages.
void installPackage(const Scratch& scratch, const QString& root, const QString& package, const QStringList& files,
                    const QByteArray& content) {
    const QString info = package + ".dist-info/";
    const QByteArray hash =
        QCryptographicHash::hash(content, QCryptographicHash::Sha256).toBase64(QByteArray::Base64UrlEncoding);
    QByteArray record = info.toUtf8() + "RECORD,,\n";
    for (const QString& file : files) {
        scratch.write(root + sitePath + file, content);
        record += file.toUtf8() + ",sha256=" + hash + ',' + QByteArray::number(content.size()) + '\n';
    }
    scratch.write(root + sitePath + info + "RECORD", record);
}

// An environment in which torch 1 is to be replaced by torch 2, and a folder is shared with a package that stays.
class SwapTest : public testing::Test {
protected:
    SwapTest() {
        installPackage(scratch, "env/", "torch-1",
                       {"torch/a.py", "torch/lib/a.dll", "shared/of_torch", top + "bin/run", top + "../outside"},
                       "old");
        installPackage(scratch, "env/", "other-1", {"shared/of_other"}, "old");
        scratch.write(site + "torch/__pycache__/a.cpython-312.pyc", "old");
        scratch.write("env/conda-meta/pytorch-1-0.json", R"({"files": ["bin/run"]})");
        before = scratch.contents();
    }

    JournalFile stage() {
        EXPECT_TRUE(journal.begin());
        installPackage(scratch, "env/.torch-setup/open/new/", "torch-2",
                       {"torch/b.py", "shared/of_torch", top + "bin/run", top + "share/torch/doc"}, "new");
        return planMoveIn(scratch.path("env")).value_or(JournalFile());
    }

    bool swap() { return journal.apply(stage()) && journal.finish(); }

    Scratch scratch;
    const QString site = QString("env/") + sitePath;
    const QString top = QString("../").repeated(QString(sitePath).count('/'));
    QStringList told;
    Journal journal{scratch.path("env"), {.notify = [this](const Note& note) { told << note.code; }}};
    QStringList before;
};

TEST_F(SwapTest, ReplacesOnlyWhatThePackageOwnsAndUndoBringsItBack) {
    ASSERT_TRUE(swap());
    EXPECT_EQ(scratch.contents()
                  .filter(QRegularExpression("^(?!.*torch-setup).*=(old|new)$"))
                  .replaceInStrings(site, "site/"),
              (hostOs == Os::Windows
                   ? QStringList{"site/shared/of_other=old", "site/shared/of_torch=new", "site/torch/b.py=new",
                                 "env/bin/run=new", "env/share/torch/doc=new", "outside=old"}
                   : QStringList{"env/bin/run=new", "site/shared/of_other=old", "site/shared/of_torch=new",
                                 "site/torch/b.py=new", "env/share/torch/doc=new", "outside=old"}));
    ASSERT_TRUE(journal.undo());
    EXPECT_EQ(scratch.contents(), before);
    EXPECT_EQ(told, QStringList());
}

TEST_F(SwapTest, OneUndoTakesBackAWholeSeriesUnlessAnEditedFileHasChanged) {
    const QString file = scratch.write("train.py", "old");
    before = scratch.contents();
    ASSERT_TRUE(journal.editFiles({{file, "old", "one"}, {scratch.path("made.py"), std::nullopt, "new"}}, "run"));
    ASSERT_TRUE(journal.apply(stage()) && journal.finish("run"));
    ASSERT_TRUE(journal.editFiles({{file, "one", "two"}}, "run"));
    EXPECT_EQ(journal.countOf("run"), 3);

    scratch.write("train.py", "two, and my own work");
    const QStringList withWork = scratch.contents();
    EXPECT_EQ(errorCode(journal.undo()), "changed-since");
    EXPECT_EQ(scratch.contents(), withWork);

    scratch.write("train.py", "two");
    ASSERT_TRUE(journal.undo());
    EXPECT_EQ(scratch.contents(), before);
}

TEST_F(SwapTest, AKillAfterAnyRenameIsRolledBack) {
    for (size_t made = 0, all = 1; made <= all; ++made) {
        const JournalFile change = stage();
        all = change.renames.size();
        ASSERT_TRUE(journal.apply(change));
        // Taking the later renames back by hand leaves what a kill would.
        for (size_t index = all; index > made; --index) {
            ASSERT_TRUE(QDir().rename(change.renames[index - 1].to, change.renames[index - 1].from));
        }
        EXPECT_EQ(errorCode(journal.begin()), "repair-interrupted");
        ASSERT_EQ(journal.rollBack(), true) << made;
        EXPECT_EQ(scratch.contents(), before) << made;
    }
}

TEST_F(SwapTest, AKillInEitherHalfOfARollBackIsFinishedByTheNext) {
    for (const QString stageName : {"undoing", "restoring"}) {
        const JournalFile change = stage();
        ASSERT_TRUE(journal.apply(change));
        const QString open = scratch.path("env/.torch-setup/open");
        const StoredChange stored(scratch.path("env"), open, change);
        ASSERT_TRUE(stored.takeOutNewFiles() && (stageName == "undoing" || stored.restoreOldFiles({})));
        ASSERT_TRUE(QFile::rename(open + "/journal.json", open + '/' + stageName + ".json"));
        ASSERT_EQ(journal.rollBack(), true);
        EXPECT_EQ(scratch.contents(), before);
    }
}

TEST_F(SwapTest, TheUsersFilesOutliveTheSwapItsExpiryAndAnUndo) {
    scratch.write(site + "torch/notes.txt", "mine");
    scratch.write(site + "torch/a.py", "edited by me");
    scratch.write(site + "torch/b.py", "in the way");
    ASSERT_TRUE(swap());
    scratch.write("env/.torch-setup/undo/old/thesis.txt", "mine");
    ASSERT_TRUE(swap());
    scratch.write("env/share/torch/later.txt", "mine");
    ASSERT_TRUE(journal.undo());
    EXPECT_EQ(scratch.read(site + "torch/notes.txt"), "mine");
    EXPECT_EQ(scratch.read("env/share/torch/later.txt"), "mine");
    const QString kept = "env/.torch-setup/kept/";
    EXPECT_EQ(scratch.read(kept + sitePath + "torch/a.py"), "edited by me");
    EXPECT_EQ(scratch.read(kept + sitePath + "torch/b.py"), "in the way");
    EXPECT_EQ(scratch.read(kept + ".torch-setup/undo/old/thesis.txt"), "mine");
    EXPECT_THAT(told, Contains(QString("files-set-aside")));
    EXPECT_EQ(scratch.contents().filter("a.dll"), QStringList());
}

TEST_F(SwapTest, UndoRefusesWhatWouldLoseOrMix) {
    const std::vector<std::function<void()>> changes{
        [&] { QFile::remove(filesAt(QFileInfo(scratch.path("env/.torch-setup/undo/old"))).filter("a.py").value(0)); },
        [&] { QDir(scratch.path(site + "torch-2.dist-info")).removeRecursively(); },
        [&] { installPackage(scratch, "env/", "torch-3", {"torch/c.py"}, "later"); },
        [&] { scratch.write(site + "torch/b.py", "edited by me"); },

        [&] { QDir(scratch.path("env/.torch-setup/undo/old")).removeRecursively(); }};
    for (size_t index = 0; index < changes.size(); ++index) {
        ASSERT_TRUE(swap());
        changes[index]();
        const QStringList changed = scratch.contents();
        EXPECT_EQ(errorCode(journal.undo()), "changed-since") << index;
        EXPECT_EQ(scratch.contents(), changed) << index;
    }
}

TEST_F(SwapTest, UndoRefusesToTakeWhatALaterPackageNeeds) {
    ASSERT_TRUE(swap());
    installPackage(scratch, "env/", "later-1", {"later.py"}, "later");
    scratch.write(site + "later-1.dist-info/METADATA", "Requires-Dist: torch>=2\n");
    EXPECT_EQ(errorCode(journal.undo()), "changed-since");
    scratch.write(site + "later-1.dist-info/METADATA", "Requires-Dist: torch\n");
    EXPECT_TRUE(journal.undo());
    EXPECT_EQ(scratch.read(site + "later.py"), "later");
}

TEST_F(SwapTest, ACutOffChangeKeepsThePresentTorchWhenTheOldOneIsGone) {
    ASSERT_TRUE(journal.apply(stage()));
    QDir(scratch.path("env/.torch-setup/open/old")).removeRecursively();
    EXPECT_EQ(journal.rollBack(), false);
    EXPECT_EQ(scratch.read(site + "torch/b.py"), "new");
    EXPECT_FALSE(journal.wasInterrupted());
}

TEST_F(SwapTest, AnEarlierUndoThatCannotBeDeletedDoesNotFailTheNextChange) {
    ASSERT_TRUE(swap());
    if (hostOs == Os::Linux) {
        GTEST_SKIP() << "only Windows keeps an open file from being deleted";
    }
    QFile held(filesAt(QFileInfo(scratch.path("env/.torch-setup/undo/old"))).filter("a.dll").value(0));
    ASSERT_TRUE(held.open(QIODevice::ReadOnly));
    qputenv("TORCH_SETUP_TIMEOUT_SCALE", "0.01"); // a held file is waited for a whole minute
    const auto unscale = qScopeGuard([] { qunsetenv("TORCH_SETUP_TIMEOUT_SCALE"); });
    ASSERT_TRUE(swap());
    EXPECT_TRUE(journal.undo());
    held.close();
    ASSERT_TRUE(swap());
    EXPECT_EQ(scratch.contents().filter("a.dll"), QStringList());
}

TEST(Journal, OfFormat1IsUndoneWithoutTakingLaterFiles) {
    const Scratch scratch;
    installPackage(scratch, "", "torch-2", {"torch/b.py"}, "new");
    scratch.write(".torch-setup/undo/old/0/a.py", "old");
    scratch.write(".torch-setup/undo/journal.json",
                  QByteArray(R"({"format": 1, "renames": [["@torch", ".torch-setup/open/old/0"],
        [".torch-setup/open/new/@torch", "@torch"], [".torch-setup/open/new/@torch-2.dist-info", "@torch-2.dist-info"]]})")
                      .replace("@", sitePath));
    scratch.write(sitePath + QString("torch/notes.txt"), "mine");
    ASSERT_TRUE(Journal(scratch.path()).undo());
    EXPECT_EQ(scratch.contents().filter("=").replaceInStrings(sitePath, ""),
              (QStringList{"torch/a.py=old", "torch/notes.txt=mine"}));
}

TEST(NewEnvironment, ClearsWhatItMadeAndNothingElse) {
    const Scratch scratch;
    const QString prefix = scratch.path("a/b/env");
    for (const bool userAddsFiles : {false, true}) {
        EXPECT_EQ(scratch.contents(), QStringList());
        const auto transaction = NewEnvironment::open(prefix, {}, testContext());
        ASSERT_TRUE(transaction);
        EXPECT_EQ(errorCode(NewEnvironment::open(prefix, {}, testContext())), "folder-in-use");
        ASSERT_TRUE((*transaction)->stage([](const QString& staging) {
            return writeFileAndFolders(staging + "/Scripts/pip.exe", "ours");
        }));
        for (const char* file : {"scripts/train.py", "tools/eval.py", ".gitignore"}) {
            if (userAddsFiles) {
                scratch.write(QString("a/b/env/") + file, "mine");
            }
        }
        ASSERT_TRUE((*transaction)->rollBack());
    }
    EXPECT_EQ(scratch.contents().filter("=").size(), 3);
    EXPECT_EQ(scratch.contents().filter("=mine").size(), 3);
}

} // namespace
} // namespace torchsetup
