#pragma once

#include "base/result.h"
#include "base/task.h"

#include <QByteArray>
#include <QMap>
#include <QRegularExpression>
#include <QSet>

#include <QDateTime>
#include <functional>

namespace torchsetup {

// Zip files, wheels and conda packages, through libarchive. A file that is cut short or is no archive gives the error
// "archive-damaged".

// The first file whose path matches; empty when there is none. It looks into the inner archives of a .conda package.
Result<QByteArray> readArchiveMember(const QString& archive, const QRegularExpression& path, qint64 limit);

// Writes each regular file where `placeOf` says, and skips those for which it returns nothing. The archive's own paths
// never reach the disk. Returns the files written.
Result<QStringList> extractArchive(const QString& archive, const std::function<QString(const QString& path)>& placeOf);

// One entry of a zip file that a person has made.
struct ZipEntry {
    enum class Kind { File, Folder, Link };

    QString path; // null when its name is in an encoding that this computer does not know
    Kind kind = Kind::File;
    qint64 size = 0;
    QDateTime changed;
    bool isExecutable = false;
    bool isEncrypted = false;
    QString linkTarget;
    // Hands the content over block by block. False when it is damaged, or a block is refused.
    std::function<bool(const std::function<bool(QByteArrayView)>&)> read;
};
// Stops at the first failure of `visit`.
Result<> visitZip(const QString& zip, const std::function<Result<>(const ZipEntry&)>& visit);

// A file from the last bytes of a zip file. Nothing when the file does not lie whole within them.
std::optional<QByteArray> readZipMemberInTail(const QByteArray& tail, const QRegularExpression& path, qint64 limit);

// By path.
using ZipMembers = QMap<QString, QByteArray>;

// Every file of a small archive in memory. Nothing when it is damaged, or they pass the limit together.
std::optional<ZipMembers> readWholeArchive(const QByteArray& archive, qint64 limit);

Result<> writeZip(const QString& zip, const ZipMembers& members);
// These files of the folder, below one top folder in the zip file, with their times.
Result<> zipFiles(const QString& zip, const QString& top, const QString& folder, const QStringList& files,
                  const Task& task);
// Writes without compressing, for a tool that is about to read the file. Members that are left out are not read.
Result<> copyZip(const QString& from, const QString& to, const QSet<QString>& leftOut, const ZipMembers& replaced,
                 const Task& task);

// Reads every member of a zip file, which compares it with its checksum. Nothing may follow the zip's end.
Result<> checkZip(const QString& zip, const Task& task);

} // namespace torchsetup
