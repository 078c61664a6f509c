#pragma once

#include "base/result.h"
#include "base/version.h"

#include <QHash>

namespace torchsetup {

// The version resource of a Windows program or DLL.
struct PeVersion {
    Version fileVersion;
    QHash<QString, QString> strings; // ProductName, FileDescription and so on
};

bool isPeFile(const QString& path);
bool is32BitProgram(const QString& path);

// Reads the file as data, on any system; nothing in it is run.
Result<PeVersion> readPeVersion(const QString& path);

} // namespace torchsetup
