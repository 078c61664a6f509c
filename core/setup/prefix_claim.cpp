#include "setup/prefix_claim.h"

#include "base/files.h"
#include "setup/environment_files.h"
#include "setup/environment_lock.h"
#include "setup/own_files.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {

PrefixClaim::PrefixClaim(const QString& prefix, Task task)
    : prefix_(prefix), task_(std::move(task)), firstExistingFolder_(nearestExistingFolder(prefix)),
      lock_(lockPathIn(prefix)) {}

Result<std::unique_ptr<PrefixClaim>> PrefixClaim::take(const QString& prefix, bool clearsHalfMade, const Task& task) {
    auto claim = std::make_unique<PrefixClaim>(prefix, task);
    QDir().mkpath(prefix);
    if (const auto locked = lockEnvironment(claim->lock_, prefix); !locked) {
        return failureOf(locked);
    }
    // It may have been filled since the plan was made.
    if (readRecord(prefix) ? !clearsHalfMade || !isHalfMade(prefix) : Environment::open(prefix).has_value()) {
        return folderNotEmpty(prefix);
    }
    if (const auto cleared = isHalfMade(prefix) ? deleteEnvironmentFiles(prefix, Packages::Ours, task) : Result<>();
        !cleared) {
        return failureOf(cleared);
    }
    claim->mustClear_ = true;
    return writeRecord(prefix, {.madeHere = true, .isComplete = false})
        .and_then([&] { return OwnFiles().saveIn(prefix); })
        .map([&] { return std::move(claim); });
}

Result<> PrefixClaim::complete(EnvironmentRecord record) {
    record.madeHere = true;
    return writeRecord(prefix_, record);
}

void PrefixClaim::keep() {
    mustClear_ = false;
    lock_.unlock();
}

PrefixClaim::~PrefixClaim() {
    if (mustClear_ && deleteEnvironmentFiles(prefix_, Packages::Ours, task_)) {
        deleteRecord(prefix_);
    }
    lock_.unlock();
    for (QString folder = prefix_; mustClear_ && folder != firstExistingFolder_ && QDir().rmdir(folder);) {
        folder = QFileInfo(folder).path();
    }
}

} // namespace torchsetup
