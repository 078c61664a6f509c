#pragma once

#include "project/project.h"

namespace torchsetup {

// Looks through the project's own code, in a folder or in one file, and runs none of it.
SourceScan scanSource(const QString& root, const ProjectFacts& facts);

// Of its last commit; null when it is no repository, or when there is no git to ask.
QDate lastCommitDate(const QString& folder, const Task& task);

} // namespace torchsetup
