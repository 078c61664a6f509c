#pragma once

#include "base/result.h"
#include "base/task.h"
#include "sources/source_list.h"

namespace torchsetup {

// The newest installer that a mirror lists, with the hash beside it. The mirrors keep no older release.
Result<RemoteFile> findMiniforge(const std::vector<Source>& sources, const Task& task);

// Just for this user, with no change to PATH. The folder must not exist, and is removed again on failure.
Result<> installMiniforge(const QString& installer, const QString& folder, const QString& temporaryFolder,
                          const Task& task);

} // namespace torchsetup
