#pragma once

#include "base/result.h"
#include "base/task.h"

namespace torchsetup {

enum class Packages { Ours, All };

// Deletes, file by file, what the packages' records and our own list own in an environment that we made. Whatever else
// is there stays, and so does environment.json, which then calls it half-made. The caller holds the lock.
Result<> deleteEnvironmentFiles(const QString& prefix, Packages which, const Task& task);
// Last of all, so that whatever could not be deleted is still known to be ours.
void deleteRecord(const QString& prefix);

} // namespace torchsetup
