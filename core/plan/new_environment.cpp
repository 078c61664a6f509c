#include "plan/new_environment.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/change/deletion.h"
#include "environment/change/lock.h"
#include "environment/change/staging.h"
#include "environment/change/stored_change.h"

#include <QDir>

namespace torchsetup {

NewEnvironment::NewEnvironment(const QString& prefix, EnvironmentRecord record, const Context& context)
    : prefix_(prefix), record_(std::move(record)), task_(context.task), options_(swapOptionsOf(context.catalog)),
      firstExistingFolder_(nearestExistingFolder(prefix)), lock_(lockPathIn(prefix)) {
    record_.madeHere = true;
}

Result<std::unique_ptr<Transaction>> NewEnvironment::open(const QString& prefix, const EnvironmentRecord& record,
                                                          const Context& context) {
    auto transaction = std::make_unique<NewEnvironment>(prefix, record, context);
    makeFolder(prefix);
    TRY(lockEnvironment(transaction->lock_, prefix));
    // It may have been filled since the plan was made.
    if (Environment::open(prefix) || (readRecord(prefix) && !isHalfMade(prefix))) {
        return folderNotEmpty(prefix);
    }
    const auto marked = writeRecord(prefix, {.madeHere = true, .isComplete = false}).and_then([&] {
        return OwnFiles().saveIn(prefix);
    });
    if (!marked) {
        std::ignore = transaction->rollBack();
        return failureOf(marked);
    }
    return transaction;
}

Result<> NewEnvironment::stage(const Fill& fill) {
    const auto added = addInOneBatch(prefix_, task_, fill, options_);
    options_.replacedCondaPackages.clear();
    return added;
}

Result<> NewEnvironment::rename(const QString& from, const QString& to) {
    return moveEntry(from, to);
}

Result<> NewEnvironment::commit() {
    TRY(writeRecord(prefix_, record_));
    remember(prefix_, LastAction::Install);
    return {};
}

Result<> NewEnvironment::rollBack() {
    // What cannot be deleted now stays known as half-made, and the error that led here matters more.
    if (deleteEnvironmentFiles(prefix_, Packages::Ours, task_)) {
        deleteRecord(prefix_);
    }
    lock_.unlock();
    for (QString folder = prefix_; folder != firstExistingFolder_ && QDir().rmdir(folder);) {
        folder = QFileInfo(folder).path();
    }
    return {};
}

} // namespace torchsetup
