#pragma once

#include "base/result.h"
#include "base/task.h"
#include "catalog/packages.h"

namespace torchsetup {

// One copy of each large library, for all the environments of a drive, which hold hard links to it. Nothing depends on
// the store: where a link cannot be made, an environment simply has its own file. docs/files.md has the format.
class Store {
public:
    // What shows that a stored file is intact. A write through any of its links changes its time.
    enum class Proof { Time, Hash };

    explicit Store(const QString& cacheFolder) : folder_(folderIn(cacheFolder)) {}
    static QString folderIn(const QString& cacheFolder) { return cacheFolder + "/store"; }

    // False when the store has no intact file with that hash and size. A damaged one is dropped.
    bool linkTo(const QString& sha256, qint64 size, const QString& path, Proof proof, const Task& task) const;
    // Shares the libraries that the records in a staging folder list. Each is hashed, and is then taken in or replaced
    // by the stored one. False if one of them is not what its record says.
    bool share(const QString& staging, const SharedFiles& shared, Proof proof, const Task& task) const;
    // Drops those that these files of an environment are links to.
    void drop(const QStringList& files) const;
    // Drops those that no environment has, and makes the others read-only again.
    void prune() const;
    qint64 bytes() const;

    QStringList entries(const QString& sha256 = "*") const;

private:
    QString folder_;
};

// So that a write through one environment's link cannot change the others.
void makeReadOnly(const QString& file);

// Gives each hard-linked file below the folder a copy of its own, but for those that may stay shared.
Result<> unshareFiles(const QString& folder, const std::optional<SharedFiles>& staying, const Task& task);

} // namespace torchsetup
