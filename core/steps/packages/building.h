#pragma once

#include "plan/package_work.h"
#include "plan/step.h"
#include "project/code/findings.h"

namespace torchsetup {

// How steps install the packages that must be built first. Only a build can tell what such a package needs, so the
// packages are then worked out again, under the same rules and with the plan's versions wherever they still fit.

// All the pending packages. One that cannot be built is named in the outcome, with those that need it.
Result<> installPending(RunState& state, const Task& task);

// With what it turns out to need.
Result<> installFolder(const FolderPackage& package, RunState& state, const Task& task);

Result<> buildCythonModule(const CythonModule& module, RunState& state, const Task& task);

// With what a build's own output says, where no known cause explains it.
QString reasonOfFailedBuild(const Error& error, const Catalog& catalog);

} // namespace torchsetup
