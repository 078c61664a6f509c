#pragma once

#include "base/task.h"
#include "repository/tree_writer.h"

namespace torchsetup {

bool isProjectZip(const QString& path);

// Without the one folder that holds all the rest, as in GitHub's ZIP. Gives the paths that were left out.
Result<QStringList> unpackProjectZip(const QString& zip, const QString& folder, const Task& task);

} // namespace torchsetup
