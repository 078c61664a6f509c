#pragma once

#include "sources/wheel_metadata.h"

namespace torchsetup {

// The public modules and names that the newest torch in the tables has, and this later one lacks. It errs towards
// none: a name counts as lost only where its module no longer mentions it. Nothing when the wheel cannot be read.
std::optional<QStringList> findLostNames(WheelPeek& torch);

} // namespace torchsetup
