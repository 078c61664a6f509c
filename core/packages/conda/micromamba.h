#pragma once

#include "base/json.h"
#include "base/platform.h"
#include "base/result.h"
#include "base/task.h"
#include "system/process.h"
#include <QRegularExpression>

#include <QUrl>

#include <vector>

namespace torchsetup {

// One file of a conda channel.
struct CondaPackage {
    QString name;
    QString version;
    QString subdir; // win-64, linux-64 or noarch
    QString fileName;
    QUrl url;
    QString sha256;
    qint64 size = 0;
    // Its channel and dependencies as the index has them, which a later `conda install` goes by.
    Json origin = Json::object();

    // Throws std::exception for a record that lacks a name, or whose names could leave a folder.
    static CondaPackage fromRecord(const Json& record);
    Json toRecord() const;
};

// What to solve for.
struct CondaQuery {
    QStringList specs;
    QStringList channels;
    Os os = hostOs;
    QString existingPrefix; // to add to, changing as little as it can
    std::optional<Version> driverCuda;
    bool offline = false; // from the channel data that earlier runs have cached
    bool isForOtherComputer = false;
};

// The solver's answer.
struct CondaSolution {
    std::vector<CondaPackage> packages;
    QStringList replaced; // names of installed packages that must go

    // Those of them that nothing added later may take away: Python, torch and NumPy.
    QStringList replacedEssentials() const {
        return replaced.filter(QRegularExpression(R"(torch|\Apython\z|\Anumpy)"));
    }
};

// How packages are put into a folder.
struct LinkOptions {
    QString finalPrefix; // when the files are only staged, and will be moved there
    bool copies = false; // no hard links into the cache, whose permissions they would share
};

// micromamba solves and links; our own downloader fetches in between, which brings progress, mirrors and resume.
// It reads no .condarc and has no plugin that asks about terms, so neither can stop us.
class Micromamba {
public:
    // The copy that we ship, else one on PATH; empty when there is none.
    static QString locate();

    // On Windows the folders must be ASCII, or unpacking fails.
    Micromamba(QString rootFolder, QString unpackedFolder, QString temporaryFolder);

    // Where each package is unpacked, as SUBDIR/NAME.
    static QString unpackFolderIn(const QString& unpackedFolder);

    // The address of a channel that is given by name.
    QUrl channelUrl(const QString& channel, const Task& task) const;

    Result<CondaSolution> solve(const CondaQuery& query, const Task& task) const;

    // `folder` holds each package as SUBDIR/FILE. Whatever is in `prefix` is deleted first, so it must be a scratch
    // folder.
    Result<> link(const std::vector<CondaPackage>& packages, const QString& folder, const QString& prefix,
                  const LinkOptions& options, const Task& task) const;

private:
    Command command(const QStringList& arguments) const;

    QString root_;
    QString unpacked_;
    QString temporary_;
};

QString condaSubdir(Os os = hostOs);

} // namespace torchsetup
