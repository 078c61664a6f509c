#pragma once

#include "base/task.h"
#include "download/remote_file.h"
#include "packaging/ranged_zip.h"

#include <QDate>

namespace torchsetup {

// Reads single files of a wheel, by range requests. What it reads is not checked against any hash.
class WheelPeek {
public:
    WheelPeek(RemoteFile wheel, Task task) : wheel_(std::move(wheel)), task_(std::move(task)) {}

    // Empty when the wheel has no such file, and nothing when it cannot be read.
    std::optional<QString> text(const QString& path);
    // The same for a file of its .dist-info folder.
    std::optional<QString> info(const QString& name);
    // Of all its files. None when it cannot be read.
    QStringList paths();
    // Empty when it cannot be read.
    QString metadata();
    // The server's Last-Modified date, which is never before the file was published.
    QDate lastModified();

private:
    std::optional<QString> textMatching(const QRegularExpression& path);
    const std::optional<RangedZip>& zip();

    RemoteFile wheel_;
    Task task_;
    bool isOpened_ = false;
    std::optional<RangedZip> zip_;
};

} // namespace torchsetup
