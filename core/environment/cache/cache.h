#pragma once

#include "base/result.h"
#include "base/task.h"
#include "environment/cache/store.h"
#include "system/file_lock.h"

#include <memory>

namespace torchsetup {

// The cache, and inside it a temporary folder for one run, so that nothing large lands on the system drive.
class Cache {
public:
    static Result<std::unique_ptr<Cache>> open(const QString& cacheFolder);
    explicit Cache(const QString& cacheFolder);
    ~Cache();
    Q_DISABLE_COPY_MOVE(Cache)

    static QString wheelsIn(const QString& cacheFolder) { return cacheFolder + "/wheels"; }
    QString wheels() const { return wheelsIn(folder_); }
    QString condaPackages() const { return folder_ + "/conda"; }
    QString bytecode() const { return folder_ + "/bytecode"; }
    QString installers() const { return folder_ + "/installers"; }
    // The environment that runs the solvers where there is no other Python. It has its mark once it is whole.
    static QString helperIn(const QString& cacheFolder) { return cacheFolder + "/helper"; }
    static QString helperMarkIn(const QString& helper) { return helper + "/.ready"; }
    QString helper() const { return helperIn(folder_); }
    QString micromambaRoot() const { return folder_ + "/mamba"; }
    // Short, since conda's packages hold long names.
    static QString unpackedCondaIn(const QString& cacheFolder) { return cacheFolder + "/m"; }
    QString unpackedConda() const { return unpackedCondaIn(folder_); }
    // What is on its way between this computer and another. It is made, and is then ours to clear.
    static Result<QString> openTransitIn(const QString& cacheFolder);
    static QString transitIn(const QString& cacheFolder) { return cacheFolder + "/transit"; }
    Store store() const { return Store(folder_); }
    QString temporary() const { return temporary_; }

    // A file whose size and time are as they were when it was hashed need not be hashed for each install.
    void noteHashed(const QString& file, const QString& sha256) const;
    bool isUnchangedSinceHashed(const QString& file, const QString& sha256) const;
    void forgetHashes() const;

    // Takes over the downloads of another cache on this drive. Whole files also stay there, and partial ones move.
    void adopt(const QString& otherCache) const;
    // Copies a file into the cache. A user's file at `to` is renamed, not overwritten.
    Result<> copyIn(const QString& from, const QString& to) const;
    // For making the helper afresh. It is refused where that folder is not ours.
    Result<> emptyHelper() const;

private:
    QString hashNotes() const { return folder_ + "/hashed"; }

    QString folder_;
    QString temporary_;
    FileLock inUse_;
};

// Of the downloaded files, which is what clearing frees.
qint64 cacheSize(const QString& cacheFolder);
// The downloads, and what the tools have unpacked of them. The store is not among them.
QStringList filesOfCache(const QString& cacheFolder);
// Deletes only what the cache's list names, and refuses while another run uses it. With `sparesStore`, the libraries
// that environments share stay in the store, where they take no space of their own.
Result<> clearCache(const QString& cacheFolder, const Task& task, bool sparesStore = false);

} // namespace torchsetup
