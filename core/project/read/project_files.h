#pragma once

#include "base/result.h"
#include "project/project.h"

namespace torchsetup {

// A requirements file, environment.yml or pyproject.toml, or a folder with one. The source there is looked through too.
Result<> addProjectFiles(Project& project, const PackageFacts& facts, const QString& path);

} // namespace torchsetup
