#include "repository/git/checkout.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "repository/git/pack.h"
#include "repository/git/remote.h"
#include "repository/tree_writer.h"

#include <QRegularExpression>
#include <QTemporaryFile>

namespace torchsetup {
namespace {

constexpr int deepestTree = 100;

Failed repositoryDamaged() {
    return fail("repository-damaged", Text::tr("The repository's server sent files that are incomplete or damaged."),
                Text::tr("Try again."));
}

// A pack, and the file that holds it.
class FetchedPack {
public:
    explicit FetchedPack(const QString& folder) : file_(folder + "-XXXXXX.pack") {}

    Result<GitPack*> fetch(const GitRemote& remote, const QByteArray& commit, int depth, bool withFiles,
                           const Task& task) {
        if (!file_.open()) {
            return cannotWrite(file_.fileTemplate(), file_.errorString());
        }
        TRY(remote.fetch(commit, depth, withFiles, file_));
        const uchar* bytes = file_.map(0, file_.size());
        if (bytes == nullptr || !pack_.emplace(QByteArrayView(bytes, file_.size())).readIndex(task)) {
            return task.isCancelled() ? cancelled() : repositoryDamaged();
        }
        return &*pack_;
    }

private:
    QTemporaryFile file_;
    std::optional<GitPack> pack_;
};

// A branch's name may hold slashes, so the longest start of the place that is one counts.
Result<Checkout> findPlace(const RepositoryAddress& address, const GitRemote& remote) {
    static const QRegularExpression commitId(R"(\A[0-9a-f]{40}\z)");
    const QString place = address.place.isEmpty() ? "HEAD" : address.place;
    for (QString name = place; !name.isEmpty() && staysInside(place);
         name = name.left(std::max<qsizetype>(name.lastIndexOf('/'), 0))) {
        if (remote.refs().contains(name) || name.contains(commitId)) {
            return Checkout{remote.refs().value(name, name.toLatin1()), place.mid(name.size() + 1)};
        }
    }
    return fail("no-such-branch", Text::tr("The repository has no branch or tag \"%1\".").arg(place),
                Text::tr("Check the address."));
}

bool changesCode(GitPack& pack, const QByteArray& tree, const QByteArray& before, int depth) {
    const GitTree old = pack.findTree(before).value_or(GitTree());
    const GitTree now = pack.findTree(tree).value_or(GitTree());
    return std::ranges::any_of(now.keys(), [&](const QString& name) {
        if (now[name] == old.value(name) || depth > deepestTree) {
            return false;
        }
        if (now[name].kind == GitTreeEntry::Kind::Folder) {
            return changesCode(pack, now[name].id, old.value(name).id, depth + 1);
        }
        return name.endsWith(".py") || name.endsWith(".ipynb");
    });
}

// A late edit of the README does not make the code newer. If the history cannot be fetched, the commit's own time
// counts.
QDateTime timeOfCode(const GitRemote& remote, const QByteArray& id, GitCommit commit, const QString& folder,
                     const Task& task) {
    constexpr int mostCommits = 50;
    FetchedPack fetched(folder);
    const auto history =
        remote.canLeaveOutFiles() ? fetched.fetch(remote, id, mostCommits, false, task).value_or(nullptr) : nullptr;
    while (const auto parent = history != nullptr ? history->findCommit(commit.firstParent) : std::nullopt) {
        if (changesCode(*history, commit.tree, parent->tree, 0)) {
            break;
        }
        commit = *parent;
    }
    return commit.time;
}

class TreeCopier {
public:
    TreeCopier(GitPack& pack, const QString& folder, QDateTime time, Checkout& checkout, const Task& task)
        : pack_(pack), writer_(folder), time_(std::move(time)), checkout_(checkout), task_(task) {}

    Result<> copyAll(const QByteArray& tree) {
        TRY(copyTree(tree, {}));
        const auto leftOut = writer_.finish();
        TRY(leftOut);
        checkout_.leftOut += *leftOut;
        return {};
    }

private:
    Result<> copyTree(const QByteArray& id, const QString& start) {
        const auto tree = start.count('/') < deepestTree ? pack_.findTree(id) : std::nullopt;
        if (!tree) {
            return repositoryDamaged();
        }
        for (const auto& [name, entry] : tree->asKeyValueRange()) {
            if (task_.isCancelled()) {
                return cancelled();
            }
            // git would take its settings, and run its hooks, from such a folder.
            if (name.compare(".git", Qt::CaseInsensitive) == 0 || name.compare("git~1", Qt::CaseInsensitive) == 0 ||
                name.contains('/') || name.contains('\\')) {
                checkout_.leftOut << start + name;
            } else {
                TRY(copyEntry(entry, start + name));
            }
        }
        return {};
    }

    Result<> copyEntry(const GitTreeEntry& entry, const QString& path) {
        using enum GitTreeEntry::Kind;
        if (entry.kind == Submodule) {
            checkout_.submodules.insert(path, entry.id);
            return writer_.addFolder(path);
        }
        if (entry.kind == Folder) {
            TRY(writer_.addFolder(path));
            return copyTree(entry.id, path + '/');
        }
        const auto blob = pack_.find(entry.id);
        if (!blob) {
            return repositoryDamaged();
        }
        if (entry.kind == Link) {
            return writer_.addLink(path, QString::fromUtf8(blob->content));
        }
        return writer_.addFile(
            path, [&](const auto& write) { return write(blob->content); }, time_, entry.kind == Executable);
    }

    GitPack& pack_;
    TreeWriter writer_;
    QDateTime time_;
    Checkout& checkout_;
    const Task& task_;
};

} // namespace

Result<Checkout> checkOut(const RepositoryAddress& address, const QString& folder, const Task& task) {
    const auto remote = GitRemote::open(address.url, task);
    TRY(remote);
    auto checkout = findPlace(address, *remote);
    TRY(checkout);
    const QByteArray id = checkout->commit.toLatin1();
    FetchedPack fetched(folder);
    const auto pack = fetched.fetch(*remote, id, 1, true, task);
    TRY(pack);
    const auto commit = (*pack)->findCommit(id);
    if (!commit) {
        return repositoryDamaged();
    }
    TRY(TreeCopier(**pack, folder, timeOfCode(*remote, id, *commit, folder, task), *checkout, task)
            .copyAll(commit->tree));
    return checkout;
}

} // namespace torchsetup
