#pragma once

#include "download/remote_file.h"
#include "python/environment.h"

namespace torchsetup {

struct CondaPackage {
    QString subdir; // win-64, linux-64 or noarch
    QString fileName;
    QUrl url;
    QString sha256;
    qint64 size = 0;
};

// micromamba solves and links; our own downloader fetches in between, which brings progress, mirrors and resume.
class Micromamba {
public:
    // The copy that we ship, else one on PATH; empty when there is none.
    static QString locate();

    // On Windows both folders must be ASCII, or unpacking fails.
    Micromamba(QString rootFolder, QString temporaryFolder);

    // The address of a channel that is given by name.
    QUrl channelUrl(const QString& channel, const Task& task) const;
    // Offline, from the channel data that earlier runs have cached.
    Result<std::vector<CondaPackage>> solve(const Version& python, const QString& channel, bool offline,
                                            const Task& task) const;
    // `folder` holds each package as SUBDIR/FILE. Files that are already in the prefix stay.
    Result<> link(const std::vector<CondaPackage>& packages, const QString& folder, const QString& prefix,
                  const Task& task) const;

private:
    Command command(const QStringList& arguments) const;

    QString root_;
    QString temporary_;
};

QString condaSubdir();

} // namespace torchsetup
