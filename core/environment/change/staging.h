#pragma once

#include "environment/change/journal.h"
#include "environment/change/swap.h"

namespace torchsetup {

// Tools never write into an environment. They fill its staging folder, so that all that is there is known to be ours.

// Adds what is staged to our list of files, and works out the renames that move it in.
Result<JournalFile> planMoveIn(const QString& prefix, const SwapOptions& options = {});

// Has `fill` write to the staging folder, and moves that in, for good. On an error nothing has changed.
Result<> addInOneBatch(const QString& prefix, const Task& task,
                       const std::function<Result<>(const QString& staging)>& fill, const SwapOptions& options = {});

} // namespace torchsetup
