#pragma once

#include "base/result.h"
#include "base/task.h"

namespace torchsetup {

// The files of a project that go into a bundle.
struct ProjectCode {
    QString folder;
    QStringList files; // below it
    qint64 bytes = 0;
    bool isLoneFile = false;

    // Without git's history, environments, links, compiled modules, .env and .env.* files, and the bundle itself.
    // A file among unrelated ones, as in Downloads, is taken alone.
    static Result<ProjectCode> of(const QString& project, const QString& bundleFolder);
};

// In the bundle. Only a name of plain letters is kept.
QString bundlePathOfProject(const QString& name);

} // namespace torchsetup
