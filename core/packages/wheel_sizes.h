#pragma once

#include "base/task.h"
#include "download/remote_file.h"

namespace torchsetup {

// Asks its mirror for the size of each compiled wheel whose index tells none. The others are too small to ask about.
void learnSizes(const std::vector<RemoteFile*>& wheels, const QString& folder, const Task& task);

} // namespace torchsetup
