#pragma once

#include "base/result.h"
#include "project/read/entries.h"

namespace torchsetup {

// A folder, or one file of a project, with the extras that are asked of it. The packages in `project.folders` are left
// to be read by addFolderPackages.
Result<> addProjectFiles(Project& project, const ReadContext& reading, const QString& path, const QStringList& extras);

// Reads each of the project's folders, and those that they name in turn.
Result<> addFolderPackages(Project& project, const ReadContext& reading);

// Windows unpacks a ZIP into a folder that holds nothing but the project's own. Any other path stays as it is.
QString innerFolderOf(const QString& path);

// The folder that such a path belongs to, or the file alone where what lies beside it is not its project, as in
// Downloads.
QString sourceRootOf(const QString& path);

} // namespace torchsetup
