#pragma once

#include "base/task.h"
#include "setup/records.h"

#include <QLockFile>

#include <memory>

namespace torchsetup {

// Holds a new environment's folder while it is being made, and takes out what we put there unless it is kept.
class PrefixClaim {
public:
    // The folder must be free of any environment, or hold a half-made one that is to be cleared.
    static Result<std::unique_ptr<PrefixClaim>> take(const QString& prefix, bool clearsHalfMade, const Task& task);
    PrefixClaim(const QString& prefix, Task task);
    ~PrefixClaim();
    Q_DISABLE_COPY_MOVE(PrefixClaim)

    // From now on a kill leaves an environment that no install clears.
    Result<> complete(EnvironmentRecord record);
    // Also lets go of the lock.
    void keep();

private:
    QString prefix_;
    Task task_;
    QString firstExistingFolder_;
    QLockFile lock_;
    bool mustClear_ = false;
};

} // namespace torchsetup
