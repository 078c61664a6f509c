#include "download/downloader.h"

#include "base/files.h"
#include "base/task_group.h"
#include "base/text.h"
#include "base/try.h"
#include "download/bad_copies.h"
#include "download/file_hash.h"
#include "packaging/wheel_file.h"
#include "system/file_lock.h"
#include "system/file_tree.h"

#include <QFileInfo>

#include <map>

namespace torchsetup {
namespace {

using enum Note::Level;
using namespace std::chrono_literals;

Result<> waitForLock(FileLock& lock, const QString& target, const Task& task) {
    constexpr int waitsBeforeSaying = 20;
    int waits = 0;
    for (auto state = lock.tryLock(); state != FileLock::State::Taken; state = lock.tryLock()) {
        if (state == FileLock::State::Unwritable) {
            return cannotWrite(target, {});
        }
        if (++waits == waitsBeforeSaying) {
            task.notify({"waiting-for-download", Info,
                         Text::tr("Waiting for another Torch Setup that is downloading %1. If none is running on any "
                                  "computer, delete %2")
                             .arg(QFileInfo(target).fileName(), nativePath(lock.path()))});
        }
        if (!task.sleep(100ms)) {
            return cancelled();
        }
    }
    return {};
}

// With no hash to go by, a wheel must at least be a whole one. An installer has its signature checked later.
Result<bool> isRight(const RemoteFile& file, const QString& path, const QString& sha256, const Task& task) {
    if (!file.sha256.isEmpty()) {
        return sha256 == file.sha256;
    }
    if (file.hasHash()) {
        return hasHashOf(file, path, task);
    }
    if (file.name.endsWith(".whl")) {
        return isValidWheel(path, file.name, task);
    }
    return true;
}

} // namespace

Downloader::Downloader(QString folder, Destination destination, DownloadMeter& meter, Timeouts timeouts)
    : folder_(std::move(folder)), destination_(destination),
      list_(destination == Destination::UserFolder ? std::nullopt : CacheList::above(folder_)), meter_(meter),
      timeouts_(timeouts) {}

qint64 Downloader::bytesMissing(const RemoteFile& file, const QString& folder) {
    const QString target = folder + '/' + file.name;
    const qint64 held = QFile::exists(target) ? QFileInfo(target).size() : PartialFile::bytesHeldFor(target);
    return file.localCopy.isEmpty() ? std::max<qint64>(file.size.value_or(0) - held, 0) : 0;
}

Result<> Downloader::fetchAll(const std::vector<RemoteFile>& files, const Task& task,
                              const Completed& completed) const {
    constexpr size_t filesAtOnce = 4;
    TRY(makeWritableFolder(folder_));
    qint64 needed = 0;
    for (const RemoteFile& file : files) {
        const qint64 missing = bytesMissing(file, folder_);
        if (const QFileInfo here(file.localCopy.isEmpty() ? folder_ + '/' + file.name : file.localCopy);
            here.exists()) {
            meter_.countPresent(file.name, here.size());
        } else {
            meter_.update(file.name, file.size.value_or(0) - missing, file.size.value_or(0));
        }
        task.announceDownload(file.name);
        needed += missing;
    }
    TRY(checkSpace(folder_, needed));
    // Each thread keeps its connections open for its next file.
    std::mutex mutex;
    std::map<std::thread::id, Connections> connections;
    return forEachInParallel(files.size(), filesAtOnce, task, [&](size_t index, const Task& shared) -> Result<> {
        std::unique_lock lock(mutex);
        Connections& own = connections[std::this_thread::get_id()];
        lock.unlock();
        const auto path = fetch(files[index], own, shared);
        TRY(path);
        if (completed) {
            completed(*path);
        }
        return {};
    });
}

Result<QString> Downloader::fetch(const RemoteFile& file, Connections& connections, const Task& task) const {
    const QString target = folder_ + '/' + file.name;
    if (!file.hasHash() && file.localCopy.isEmpty() && !file.isSigned) {
        task.notify(noHashNote(file));
    }
    FileLock lock(target + ".lock");
    TRY(waitForLock(lock, target, task));
    if (!file.localCopy.isEmpty()) {
        return takeLocalCopy(file, target, task);
    }
    const auto reused = reuse(file, target, task);
    TRY(reused);
    if (*reused) {
        meter_.countPresent(file.name, QFileInfo(target).size());
    } else {
        TRY(file.content.isEmpty() ? download(file, target, connections, task) : writeFile(target, file.content));
        meter_.update(file.name, QFileInfo(target).size(), 0);
    }
    return target;
}

Result<> Downloader::claim(const QString& target) const {
    return list_ ? list_->claimFile(target) : Result<>();
}

// True when the file is there and right; otherwise its name is free afterwards.
Result<bool> Downloader::reuse(const RemoteFile& file, const QString& target, const Task& task) const {
    if (!QFile::exists(target)) {
        return claim(target).map([] { return false; });
    }
    const auto sha256 = file.sha256.isEmpty() ? QString() : sha256OfFile(target, task);
    if (!sha256) {
        return failureOf(sha256);
    }
    const auto right = isRight(file, target, *sha256, task);
    TRY(right);
    if (const qint64 size = QFileInfo(target).size();
        *right && (!file.sha256.isEmpty() || file.size.value_or(size) == size)) {
        task.log(file.name + " is already here");
        return true;
    }
    if (list_ ? list_->files().contains(target) : destination_ != Destination::UserFolder) {
        if (!deleteFile(target)) {
            return cannotWrite(target, {});
        }
        return false;
    }
    const auto aside = setAside(target);
    TRY(aside);
    task.notify(setAsideNote(file.name, *aside));
    TRY(claim(target));
    return false;
}

Result<QString> Downloader::takeLocalCopy(const RemoteFile& file, const QString& target, const Task& task) const {
    // An installer goes by the name, so a file that a browser has renamed is copied.
    const bool staysInPlace = destination_ == Destination::Cache && QFileInfo(file.localCopy).fileName() == file.name;
    const auto sha256 = staysInPlace && file.sha256.isEmpty() ? QString() : sha256OfFile(file.localCopy, task);
    if (!sha256) {
        return sha256;
    }
    if (!file.sha256.isEmpty() && *sha256 != file.sha256) {
        return fail("download-corrupt",
                    Text::tr("%1 is damaged: its SHA-256 is wrong.").arg(nativePath(file.localCopy)),
                    Text::tr("Download that file again."), "expected " + file.sha256 + ", got " + *sha256);
    }
    if (staysInPlace) {
        return file.localCopy;
    }
    const auto reused = reuse({.name = file.name, .sha256 = *sha256}, target, task);
    TRY(reused);
    if (!*reused) {
        TRY(copyFile(file.localCopy, target));
    }
    return target;
}

Result<> Downloader::download(const RemoteFile& file, const QString& target, Connections& connections,
                              const Task& task) const {
    if (file.mirrors.empty()) {
        return fail("no-source", Text::tr("%1 has not been downloaded yet.").arg(file.name),
                    Text::tr("Try again with a network."));
    }
    // With no record beside it, it is another program's.
    if (destination_ == Destination::UserFolder && !QFile::exists(target + ".part.json")) {
        TRY(setAside(target + ".part"));
    }
    PartialFile partial(target, file.sha256);
    TRY(partial.open());
    MirrorFailover failover(file, timeouts_);
    BadCopies bad(file);
    // Each mirror may need two rounds: one that mixes its bytes with others', and one that shows that its own copy is
    // bad.
    for (size_t round = 0; round <= 2 * file.mirrors.size(); ++round) {
        TRY(failover.fill(partial, connections, meter_, task));
        const auto sha256 = partial.sha256(task);
        TRY(sha256);
        const auto right = isRight(file, partial.path(), *sha256, task);
        TRY(right);
        if (*right) {
            bad.blameByComparing(partial, task);
            return partial.moveIntoPlace();
        }
        const QString current = addressOf(failover.current());
        const auto spans = partial.record().held.all();
        if (std::ranges::any_of(spans, [&](const ByteRanges::Span& span) { return span.origin != current; })) {
            bad.noteMixed(partial, current, task);
            partial.keepOnly(current);
            continue;
        }
        bad.noteWhole(partial, failover.current(), *sha256, task);
        partial.restart();
        do {
            if (!failover.banCurrent()) {
                return bad.failure();
            }
        } while (bad.hasSameWheel(failover.current(), task));
    }
    partial.restart();
    return bad.failure();
}

Note setAsideNote(const QString& name, const QString& aside) {
    return {"file-set-aside", Note::Level::Warning,
            Text::tr("A different %1 was already there, and is kept as %2.").arg(name, nativePath(aside))};
}

} // namespace torchsetup
