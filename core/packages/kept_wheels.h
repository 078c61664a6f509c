#pragma once

#include "environment/cache/cache.h"
#include "packages/tools/engine.h"

namespace torchsetup {

// Wheels that were compiled for different builds of torch can have one name. In the cache, a build tag tells them
// apart.
QString withBuildTag(const QString& fileName, const QString& version, const QString& identity);
bool hasOurBuildTag(const QString& fileName);

// Gives the wheel that an earlier build of that identity has left in the cache, or else builds one and keeps it.
Result<QString> keptOrBuilt(const Cache& cache, const QString& identity, const std::function<Result<QString>()>& build);

// It changes whenever one of the source files below the folder does.
Result<QString> hashOfSources(const QString& folder, const Task& task);

} // namespace torchsetup
