#pragma once

#include "base/task.h"
#include "download/remote_file.h"
#include "resolve/resolver.h"
#include "sources/source_list.h"
#include "sources/wheel_finder.h"

namespace torchsetup {

// The resolver's recommendation, checked against the live sources.
struct AvailableBuild {
    Recommendation recommendation;
    std::vector<RemoteFile> wheels; // empty when no source could be asked
    SourceErrors unreachable;
};

// Where the best build is on no reachable source, takes the next and says so.
Result<AvailableBuild> findAvailableBuild(const MachineProfile& machine, const BuildFilter& filter,
                                          const SourceList& sources, const Context& context);

// The same among the builds that conda can install, which only its solver can check.
AvailableBuild recommendCondaBuild(const MachineProfile& machine, const BuildFilter& filter, const Catalog& catalog);

// For a build that has no wheels.
Failed noSourceReached(const SourceErrors& unreachable);
Failed noSourceHas(const QString& wheel, const Version& python);

} // namespace torchsetup
