#pragma once

#include "python/environment.h"
#include "setup/workspace.h"
#include "sources/source_list.h"

namespace torchsetup {

// Makes the fastest mirrors the defaults of pip and conda in this environment alone. An index or a .condarc that is
// already there stays. `root` is the environment's folder, or a staging folder laid out like it.
Result<> keepFastestMirrors(const Environment& environment, const QString& root, const SourceList& sources,
                            const Workspace& workspace, const Task& task);

bool hasKeptMirrors(const QString& prefix);

// Both work on an environment as it stands. Taking back leaves whatever the user has changed since.
Result<> keepMirrorsIn(const QString& prefix, const Wishes& wishes, const Task& task);
Result<> takeBackMirrors(const QString& prefix);

} // namespace torchsetup
