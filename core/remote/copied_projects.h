#pragma once

#include "base/result.h"

#include <QMap>

namespace torchsetup {

// A project that was copied here from another computer. docs/files.md has the format.
struct CopiedProject {
    QString folder;
    QString source;                // that computer's name, and the project's path on it
    QMap<QString, qint64> changed; // by file: its time when we put it here
};

std::vector<CopiedProject> copiedProjects();
// With no files when there is no record.
CopiedProject copiedProjectIn(const QString& folder);
Result<> rememberCopiedProject(const CopiedProject& project);

// Where that source went before, or else a free folder of that name among the projects. The `taken` ones are
// about to be made.
QString folderForCopy(const QString& source, const QString& name, const QStringList& taken);

} // namespace torchsetup
