#pragma once

#include "base/result.h"

#include <QLockFile>

namespace torchsetup {

// One Torch Setup at a time may change an environment.
QString lockPathIn(const QString& prefix);
Result<> lockEnvironment(QLockFile& lock, const QString& prefix);

template <class Work>
auto whileLocked(const QString& prefix, Work work) -> decltype(work()) {
    QLockFile lock(lockPathIn(prefix));
    return lockEnvironment(lock, prefix).and_then(work);
}

} // namespace torchsetup
