#include "environment/change/staging.h"

#include "base/try.h"
#include "environment/change/stored_change.h"
#include "system/disks.h"
#include "system/file_tree.h"

namespace torchsetup {
namespace {

// Where lib64 is a link to lib, as in Fedora's venvs, pip has staged some packages under either name.
void mergeLinkedLib64(const QString& prefix, const QString& staging) {
    const QString lib64 = staging + "/lib64";
    if (isLink(QFileInfo(prefix + "/lib64")) && isFolder(QFileInfo(lib64))) {
        mergeFolder(lib64, staging + "/lib");
    }
}

} // namespace

Result<JournalFile> planMoveIn(const QString& prefix, const SwapOptions& options) {
    const QString staging = stagingFolderIn(prefix);
    mergeLinkedLib64(prefix, staging);
    // The staged conda-meta/history must not overwrite the environment's.
    if (isThere(prefix + "/conda-meta/history")) {
        deleteFile(staging + "/conda-meta/history");
    }
    OwnFiles own = OwnFiles::of(prefix);
    own.add(OwnFiles::staged(staging));
    TRY(own.saveIn(staging));
    return planSwap(prefix, options);
}

Result<> addInOneBatch(const QString& prefix, const Task& task,
                       const std::function<Result<>(const QString& staging)>& fill, const SwapOptions& options) {
    Journal journal(prefix, task);
    TRY(journal.begin());
    const auto fillAndApply = [&]() -> Result<> {
        TRY(fill(stagingFolderIn(prefix)));
        const auto change = planMoveIn(prefix, options);
        TRY(change);
        return journal.apply(*change);
    };
    if (const auto applied = fillAndApply(); !applied) {
        std::ignore = journal.rollBack(); // whoever opens the environment next tries again
        return applied;
    }
    return journal.commit();
}

} // namespace torchsetup
