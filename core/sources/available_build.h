#pragma once

#include "base/task.h"
#include "download/remote_file.h"
#include "resolve/resolver.h"
#include "sources/source_list.h"
#include "sources/torch_libraries.h"
#include "sources/wheel_finder.h"

namespace torchsetup {

// The resolver's recommendation, checked against the live sources.
struct AvailableBuild {
    Recommendation recommendation;
    std::vector<RemoteFile> wheels; // empty when no source could be asked
    SourceErrors unreachable;
    TorchLibraries libraries; // those that only the build's own index has are among the wheels

    // The wheels, and then the libraries.
    std::vector<RemoteFile> files() const;
    // Whether those files are all the large ones, so that the rest is quick to fetch.
    Result<> checkFilesAreKnown() const;
    // For a build that has no wheels.
    Failed whyNoWheels() const;
};

// Where the best build is on no reachable source, takes the next and says so.
Result<AvailableBuild> findAvailableBuild(const MachineProfile& machine, const BuildFilter& filter,
                                          const SourceList& sources, const Context& context);

// The same among the builds that conda can install, which only its solver can check.
AvailableBuild recommendCondaBuild(const MachineProfile& machine, const BuildFilter& filter, const Catalog& catalog);

Failed noSourceReached(const SourceErrors& unreachable);
Failed noSourceHas(const QString& wheel, const Version& python);

} // namespace torchsetup
