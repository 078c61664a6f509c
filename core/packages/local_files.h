#pragma once

#include "base/json.h"
#include "machine/profile.h"
#include "project/project.h"
#include "request/request.h"
#include "resolve/build.h"

namespace torchsetup {

// A wheel or conda package that the user has. It is only ever read.
struct LocalFile {
    QString path;
    QString name; // its real one
    QString project;
    QString version;
    std::vector<Version> pythons; // that it fits on the target system; none when it is for another
    QString variant;              // that it names
    std::vector<Requirement> needs;
    Json condaIndex; // null for a wheel

    bool isConda() const { return !condaIndex.is_null(); }
};

// Tells a saved error page and a file that is cut short from a package.
Result<LocalFile> inspectLocalFile(const QString& path, const MachineProfile& machine, const Catalog& catalog);

// The files in a folder that are named like packages.
QStringList packageFilesIn(const QString& folder);

} // namespace torchsetup
