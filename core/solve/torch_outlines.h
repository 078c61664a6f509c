#pragma once

#include "base/task.h"
#include "download/remote_file.h"
#include "packaging/wheel_file.h"

namespace torchsetup {

// What one of torch's wheels needs, read from a small part of it. The solver gets this in place of the wheel, so it has
// no reason to fetch torch itself. Nothing when no mirror serves parts of it.
std::optional<Outline> peekOutline(const RemoteFile& wheel, const Task& task);
Outline outlineOfWheel(const QString& fileName, const QString& metadata);

} // namespace torchsetup
