#pragma once

#include "packaging/install_rules.h"
#include "plan/step.h"
#include "plan/transaction.h"
#include "resolve/build.h"
#include "sources/available_build.h"
#include "sources/source_list.h"

namespace torchsetup {

// For a new environment these three overlap: all downloads run from the start, and each wheel is unpacked as soon as it
// is whole.
Step downloadTorchStep(const Build& build, const std::vector<RemoteFile>& wheels, qint64 expectedBytes);
// Unless the plan `isSolved`, this waits for the environment's Python, to work the packages out with.
Step downloadDependenciesStep(bool isSolved);
Step installPackagesStep();

// Wheels that are on the disk, with all that they need.
Step installLocalWheelsStep(const Build& build, const std::vector<RemoteFile>& wheels);

// Just the wheels and their GPU libraries, into a folder of the user's.
Step saveWheelsStep(const AvailableBuild& available, const QString& folder);

// Into the cache, and from there into the run's queue.
Result<> fetchWheels(RunState& state, const std::vector<RemoteFile>& files, const Task& task);

// Through the run's transaction or, once that has ended, in one of its own.
Result<> stageFiles(RunState& state, const Transaction::Fill& fill, const Task& task);
// Unpacks them in that way.
Result<> stageWheels(RunState& state, const QStringList& wheels, const Task& task);
// Python runs the line at start, however it is started; an activation script would miss editors.
Result<> stageStartupLine(RunState& state, const QString& file, const QByteArray& line, const Task& task);

} // namespace torchsetup
