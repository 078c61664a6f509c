#pragma once

#include "base/result.h"

#include <QStringList>

namespace torchsetup {

// Torch Setup's own files for Windows in that folder, relative to it. installer/build lists them in files.txt.
Result<QStringList> programFilesIn(const QString& folder);

// Copies the program to the shared folder, with shortcuts for every account.
Result<> installProgramForEveryone();

} // namespace torchsetup
