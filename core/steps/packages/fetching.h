#pragma once

#include "packages/wheel_queue.h"
#include "plan/package_work.h"
#include "plan/step.h"

namespace torchsetup {

// How steps get the wheels of a resolution.

// For work that its plan could not solve. `torchWheels` are being fetched into the queue.
Result<Resolution> resolveLate(PackageWork& work, const std::vector<RemoteFile>& torchWheels, WheelQueue& queue,
                               const SolverTarget& target, const SitePackages& site, RunState& state, const Task& task);

// Fills the run's pending packages, from the plan's resolution or else from a late one.
Result<> preparePending(RunState& state, const std::vector<RemoteFile>& torchWheels, const Task& task);

// Both take wheels off the pending list, and fetch them into the run's queue. They give the files.
Result<std::vector<RemoteFile>> fetchAllPending(RunState& state, const Task& task);
Result<std::vector<RemoteFile>> fetchPendingFor(std::vector<Requirement> roots, RunState& state, const Task& task);
// The roots of all that torch itself needs.
std::vector<Requirement> rootsOfTorch(const Needs& needs);

// With their sizes, in the order that leaves least to unpack after the last byte.
std::vector<RemoteFile> inDownloadOrder(const std::vector<ResolvedPackage>& packages, const QString& folder,
                                        const Task& task);
// For a wheel whose index told no hash to compare with the project's.
Result<> checkAllowedHashes(const ResolvedPackage& package, const QString& folder, const Task& task);

} // namespace torchsetup
