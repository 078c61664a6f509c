#pragma once

#include "base/result.h"
#include "project/project.h"

namespace torchsetup {

// Reads the lines of requirements files into a project. `path` and `line` are for errors, and for includes.
class RequirementsReader {
public:
    RequirementsReader(Project& project, const PackageFacts& facts) : project_(project), facts_(facts) {}

    Result<> addFile(const QString& path);
    Result<> add(const QString& written, const QString& path, int line);

private:
    bool addWithTrailingIndex(const QString& entry);
    Result<> addOption(const QString& option, QString value, const QString& path, int line);

    Project& project_;
    const PackageFacts& facts_;
    QStringList seen_;
};

} // namespace torchsetup
