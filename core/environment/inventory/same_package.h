#pragma once

#include "base/task.h"
#include "environment/inventory/installed.h"
#include "packaging/index_page.h"

namespace torchsetup {

// Whether an installed package is one of these files, or only has the same name. The wheels' lists of files and hashes
// are compared with its own, which takes a small part of each wheel. A source package of its version counts as the same
// only if no wheel of that version fits. Nothing when a wheel of its version could not be read.
std::optional<bool> isAmong(const Distribution& package, const std::vector<WheelLink>& files, const Version& python,
                            const Task& task);

} // namespace torchsetup
