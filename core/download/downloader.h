#pragma once

#include "download/cache_list.h"
#include "download/mirror_failover.h"

namespace torchsetup {

// The one way in which a large file reaches the disk. A file gets its real name only once its hash is right or,
// where none is known, it is a valid wheel. Several programs may download into one folder at once.
class Downloader {
public:
    // Called on a worker thread as each file lands.
    using Completed = std::function<void(const QString& path)>;

    enum class Destination {
        Cache,     // a file that the user has is used where it lies
        Complete,  // a folder of ours that must hold a copy of every file
        UserFolder // holds a copy of every file; a file in the way is set aside, not deleted
    };

    Downloader(QString folder, Destination destination, DownloadMeter& meter, Timeouts timeouts = {});

    Result<> fetchAll(const std::vector<RemoteFile>& files, const Task& task, const Completed& completed = {}) const;

    // What is still to come of a file whose size is known.
    static qint64 bytesMissing(const RemoteFile& file, const QString& folder);

private:
    Result<QString> fetch(const RemoteFile& file, Connections& connections, const Task& task) const;
    Result<> claim(const QString& target) const;
    Result<bool> reuse(const RemoteFile& file, const QString& target, const Task& task) const;
    Result<QString> takeLocalCopy(const RemoteFile& file, const QString& target, const Task& task) const;
    Result<> download(const RemoteFile& file, const QString& target, Connections& connections, const Task& task) const;

    QString folder_;
    Destination destination_;
    std::optional<CacheList> list_;
    DownloadMeter& meter_;
    Timeouts timeouts_;
};

Note setAsideNote(const QString& name, const QString& aside);

} // namespace torchsetup
