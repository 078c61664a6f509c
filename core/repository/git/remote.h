#pragma once

#include "download/http.h"

#include <QMap>

class QFileDevice;

namespace torchsetup {

// A repository on a server, read by git's "smart" HTTP protocol in version 2 or 0: gitprotocol-http(5).
class GitRemote {
public:
    static Result<GitRemote> open(const QUrl& url, const Task& task);

    // The ids of HEAD, and of the branches and tags by their short names.
    const QMap<QString, QByteArray>& refs() const { return refs_; }
    bool canLeaveOutFiles() const { return capabilities_.contains("filter"); }

    // Writes a pack with that commit and its nearest ancestors, `depth` commits in all.
    Result<> fetch(const QByteArray& commit, int depth, bool withFiles, QFileDevice& pack) const;

private:
    using LineSink = std::function<bool(QByteArrayView line)>;

    GitRemote(QUrl url, Task task) : url_(std::move(url)), task_(std::move(task)) {}

    Result<> readAdvertisement();
    void addRef(QByteArrayView line);
    QByteArray fetchRequest(const QByteArray& commit, int depth, bool withFiles) const;
    // Gives the address that answered.
    Result<QUrl> ask(const QString& service, const QByteArray& body, const LineSink& take) const;
    Failed whyNot(const Transfer& transfer, bool isGarbled) const;

    QUrl url_;
    Task task_;
    bool isVersion2_ = false;
    QByteArrayList capabilities_;
    QMap<QString, QByteArray> refs_;
};

} // namespace torchsetup
