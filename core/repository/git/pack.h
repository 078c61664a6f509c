#pragma once

#include "base/result.h"
#include "base/task.h"

#include <QCache>
#include <QDateTime>
#include <QHash>

#include <optional>

namespace torchsetup {

// The formats are those of gitformat-pack(5). An object's id is its SHA-1, in hexadecimal.

struct GitObject {
    enum class Type { Commit = 1, Tree, Blob, Tag };

    Type type = Type::Blob;
    QByteArray content;
};

struct GitCommit {
    QByteArray tree;
    QByteArray firstParent;
    QDateTime time;
};

struct GitTreeEntry {
    enum class Kind { File, Executable, Folder, Link, Submodule };

    Kind kind = Kind::File;
    QByteArray id;

    bool operator==(const GitTreeEntry&) const = default;
};
using GitTree = QMap<QString, GitTreeEntry>; // by name

// The objects of a pack. Each is found by the hash of its own content, so none can be damaged unnoticed.
class GitPack {
public:
    // The bytes must outlive it.
    explicit GitPack(QByteArrayView bytes) : bytes_(bytes) {}

    // False for a pack that is damaged or cut short, and when the task is cancelled.
    bool readIndex(const Task& task);

    // Each gives nothing when the pack has no such object.
    std::optional<GitObject> find(const QByteArray& id);
    // Also by a tag that names it.
    std::optional<GitCommit> findCommit(const QByteArray& id);
    std::optional<GitTree> findTree(const QByteArray& id);

private:
    // An object as it is stored: whole, or as the changes to another.
    struct Stored {
        int type = 0;
        QByteArray data;
        qsizetype baseOffset = -1;
        QByteArray baseId;
        qsizetype end = 0;
    };

    std::optional<Stored> storedAt(qsizetype offset) const;
    std::optional<GitObject> objectAt(qsizetype offset);
    bool addToIndex(qsizetype offset);

    QByteArrayView bytes_;
    QHash<QByteArray, qsizetype> offsets_;
    QCache<qsizetype, GitObject> recent_{128 * 1024 * 1024};
};

} // namespace torchsetup
