#pragma once

#include "base/result.h"
#include "project/project.h"

namespace torchsetup {

// The dependencies of an environment.yml, with its pip section.
Result<> addCondaEnvironment(Project& project, const PackageFacts& facts, const QString& path, const QString& text);

} // namespace torchsetup
