#include "environment/cache/cache.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "download/cache_list.h"
#include "system/file_tree.h"

#include <QDateTime>
#include <QDir>
#include <QRandomGenerator>

namespace torchsetup {
namespace {

// Removes what killed runs left, and tells whether a living one remains.
bool sweepTemporaryFolders(const QString& cacheFolder) {
    bool anyInUse = false;
    for (const QString& folder : CacheList(cacheFolder).folders()) {
        if (parentOf(folder) != cacheFolder + "/tmp" || !isThere(folder + ".lock")) {
            continue;
        }
        // A full drive has no room for a lock, and needs this most.
        if (FileLock lock(folder + ".lock"); lock.tryLock() != FileLock::State::Busy) {
            deleteScratchFolder(folder);
        } else {
            anyInUse = true;
        }
    }
    return anyInUse;
}

QStringList downloadedFilesIn(const QString& cacheFolder) {
    QStringList files;
    for (const QString& file : CacheList(cacheFolder).files()) {
        if (!isBehindLink(file, cacheFolder)) {
            files << file << file + ".part" << file + ".part.json" << file + ".lock";
        }
    }
    files.removeIf([](const QString& file) { return !QFileInfo(file).isFile(); });
    return files;
}

QString hashNoteName(const QFileInfo& file, const QString& sha256) {
    return QString("%1-%2-%3.note").arg(sha256).arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
}

} // namespace

Cache::Cache(const QString& cacheFolder)
    : folder_(cacheFolder),
      temporary_(cacheFolder + "/tmp/" + QString::number(QRandomGenerator::system()->generate(), 36)),
      inUse_(temporary_ + ".lock") {}

Cache::~Cache() {
    if (inUse_.isLocked()) {
        deleteScratchFolder(temporary_);
        store().prune();
    }
}

Result<std::unique_ptr<Cache>> Cache::open(const QString& cacheFolder) {
    const CacheList list(cacheFolder);
    auto cache = std::make_unique<Cache>(cacheFolder);
    TRY(makeWritableFolder(cacheFolder + "/tmp"));
    TRY(list.create());
    for (const QString& folder : {cache->temporary(), cache->micromambaRoot(), cache->unpackedConda(),
                                  cache->hashNotes(), Store::folderIn(cacheFolder)}) {
        TRY(list.claimFolder(folder));
    }
    sweepTemporaryFolders(cacheFolder);
    deleteReleasedLinks(cacheFolder);
    if (isThere(cache->temporary()) || cache->inUse_.tryLock() != FileLock::State::Taken ||
        !makeFolder(cache->temporary()) || !makeFolder(cache->wheels()) || !makeFolder(cache->micromambaRoot()) ||
        !makeFolder(cache->unpackedConda())) {
        return cannotWrite(cacheFolder, {});
    }
    return cache;
}

Result<QString> Cache::openTransitIn(const QString& cacheFolder) {
    const CacheList list(cacheFolder);
    const QString folder = transitIn(cacheFolder);
    TRY(makeWritableFolder(cacheFolder));
    TRY(list.claimFolder(folder));
    if (!list.folders().contains(folder)) {
        return folderNotEmpty(folder);
    }
    return makeWritableFolder(folder).map([&] { return folder; });
}

void Cache::noteHashed(const QString& file, const QString& sha256) const {
    // The hash comes from an index, and becomes part of a path.
    static const QRegularExpression hex(R"(\A[0-9a-f]{64}\z)");
    if (sha256.contains(hex)) {
        std::ignore = writeScratchFile(hashNotes() + '/' + hashNoteName(QFileInfo(file), sha256), {});
    }
}

bool Cache::isUnchangedSinceHashed(const QString& file, const QString& sha256) const {
    return QDir(hashNotes()).entryList(QDir::Files, QDir::Unsorted).contains(hashNoteName(QFileInfo(file), sha256));
}

void Cache::forgetHashes() const {
    if (CacheList(folder_).folders().contains(hashNotes())) {
        deleteScratchFolder(hashNotes());
    }
}

void Cache::adopt(const QString& otherCache) const {
    static const QRegularExpression whole(R"(\.(whl|conda|tar\.bz2|exe|sh|zip)\z)");
    const CacheList list(folder_);
    for (const char* part : {"/wheels", "/conda", "/installers"}) {
        for (const QString& file : filesAt(QFileInfo(otherCache + part))) {
            const bool isPartial = file.endsWith(".part") && QFile::exists(file + ".json");
            const QString place = folder_ + file.sliced(otherCache.size()).chopped(isPartial ? 5 : 0);
            if (isThere(place) || isThere(place + ".part")) {
                continue;
            }
            if (isPartial && FileLock(file.chopped(5) + ".lock").tryLock() == FileLock::State::Taken &&
                list.claimFile(place)) {
                std::ignore = linkFile(file, place + ".part") && renameEntry(file + ".json", place + ".part.json") &&
                              deleteFile(file);
            } else if (file.contains(whole) && list.claimFile(place)) {
                linkFile(file, place);
            }
        }
    }
}

Result<> Cache::copyIn(const QString& from, const QString& to) const {
    const CacheList list(folder_);
    if (!list.files().contains(to)) {
        TRY(setAside(to));
    }
    TRY(list.claimFile(to));
    return copyFile(from, to);
}

Result<> Cache::emptyHelper() const {
    const CacheList list(folder_);
    TRY(list.claimFolder(helper()));
    if (!list.folders().contains(helper()) || !deleteScratchFolder(helper())) {
        return folderNotEmpty(helper());
    }
    return {};
}

qint64 cacheSize(const QString& cacheFolder) {
    qint64 bytes = 0;
    for (const QString& file : downloadedFilesIn(cacheFolder)) {
        bytes += QFileInfo(file).size();
    }
    return bytes;
}

QStringList filesOfCache(const QString& cacheFolder) {
    QStringList files = downloadedFilesIn(cacheFolder);
    for (const QString& folder : CacheList(cacheFolder).folders()) {
        if (folder != Store::folderIn(cacheFolder) && !isBehindLink(folder, cacheFolder) &&
            isFolder(QFileInfo(folder))) {
            files += filesAt(QFileInfo(folder));
        }
    }
    return files;
}

Result<> clearCache(const QString& cacheFolder, const Task& task, bool sparesStore) {
    if (sweepTemporaryFolders(cacheFolder)) {
        return fail("cache-in-use", Text::tr("Another Torch Setup is using the downloaded files."),
                    Text::tr("Try again when it has finished."));
    }
    const CacheList list(cacheFolder);
    for (const QString& file : downloadedFilesIn(cacheFolder)) {
        if (!deleteFile(file)) {
            return cannotWrite(file, {});
        }
    }
    const QString store = Store::folderIn(cacheFolder);
    for (const QString& folder : list.folders()) {
        if (!(sparesStore && folder == store) && !isBehindLink(folder, cacheFolder) && isFolder(QFileInfo(folder)) &&
            !deleteScratchFolder(folder)) {
            return cannotWrite(folder, {});
        }
    }
    Store(cacheFolder).prune();
    for (const char* folder : {"/wheels", "/conda", "/installers", "/bytecode", "/tmp", "/store"}) {
        deleteEmptyFolders(cacheFolder + folder);
    }
    const bool keepsStore = list.folders().contains(store) && !Store(cacheFolder).entries().isEmpty();
    if (keepsStore) {
        TRY(list.keepOnlyFolder(store));
    } else {
        deleteFile(list.path());
    }
    if (!QDir().rmdir(cacheFolder) && entriesOf(cacheFolder).size() > (keepsStore ? 2 : 0)) {
        task.notify({"files-kept", Note::Level::Info,
                     Text::tr("%1 also holds files that are not on Torch Setup's list, which are kept.")
                         .arg(nativePath(cacheFolder))});
    }
    return {};
}

} // namespace torchsetup
