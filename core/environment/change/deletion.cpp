#include "environment/change/deletion.h"

#include "base/try.h"
#include "environment/change/journal.h"
#include "environment/change/stored_change.h"
#include "environment/integration/registration.h"
#include "environment/integration/user_conda.h"
#include "environment/inventory/records.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {

Result<> deleteEnvironmentFiles(const QString& prefix, Packages which, const Task& task) {
    Journal journal(prefix, task);
    TRY(journal.rollBack());
    TRY(journal.discardFinished());
    // The list of an environment from 0.1.0 is worked out from the record, which is about to change.
    const OwnFiles own = OwnFiles::of(prefix);
    // On a full drive neither can be written, and deleting must still work.
    std::ignore =
        own.saveIn(prefix).and_then([&] { return writeRecord(prefix, {.madeHere = true, .isComplete = false}); });

    Ownership ownership = ownershipOfOwnFiles(prefix);
    QStringList users;
    for (const QString& record : packageRecordsIn(prefix)) {
        if (which == Packages::All || own.packages.contains(record.sliced(prefix.size() + 1))) {
            ownership.addRecord(record);
        } else {
            users << record;
        }
    }
    for (const QString& record : std::as_const(users)) {
        for (const RecordedFile& file : filesInRecord(record)) {
            ownership.remove(file.path);
        }
    }
    if (const auto registration = Registration::of(prefix)) {
        registration->remove();
    }
    setKnownToConda(prefix, false);
    const QString held = ownership.deleteIn(prefix);
    return held.isEmpty() ? Result<>() : filesInUse(held);
}

void deleteRecord(const QString& prefix) {
    deleteFile(recordPath(prefix));
    QDir().rmdir(ownFolderIn(prefix));
    forget(prefix);
}

} // namespace torchsetup
