#pragma once

#include "base/platform.h"
#include "base/result.h"

#include <QDateTime>
#include <QMap>
#include <QStringList>

namespace torchsetup {

inline constexpr qint64 largestProjectBytes = 8 * gibibyte;
inline constexpr qint64 mostProjectFiles = 200'000;
Failed projectTooLarge();

// False for a path that would lead out of the folder that it is joined to.
bool staysInside(const QString& path);

// Fills a new folder with files whose names come from outside. It makes no links, and writes nowhere else.
class TreeWriter {
public:
    // Hands a file's content over block by block, and gives false when that fails.
    using Content = std::function<bool(const std::function<bool(QByteArrayView)>&)>;

    explicit TreeWriter(QString folder) : folder_(std::move(folder)) {}

    Result<> addFile(const QString& path, const Content& content, const QDateTime& changed, bool isExecutable);
    Result<> addFolder(const QString& path);
    // Windows lets few people make links, so a link to one of these files becomes a copy.
    Result<> addLink(const QString& path, const QString& target);
    // Gives the paths that were left out: other links, and names that this system cannot have.
    Result<QStringList> finish();

private:
    Result<bool> admit(const QString& path);

    QString folder_;
    qint64 bytes_ = 0;
    qint64 entries_ = 0;
    QMap<QString, QString> links_;
    QStringList leftOut_;
};

} // namespace torchsetup
