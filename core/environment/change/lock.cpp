#include "environment/change/lock.h"

#include "base/files.h"
#include "base/text.h"

#include <QDateTime>
#include <QFileInfo>

namespace torchsetup {

QString lockPathIn(const QString& prefix) {
    return prefix + "/.torch-setup.lock";
}

Result<> lockEnvironment(QLockFile& lock, const QString& prefix) {
    lock.setStaleLockTime(0);
    // A kill or a power cut can leave a lock that names no owner. A living owner writes its name at once.
    if (const QFileInfo file(lockPathIn(prefix));
        file.exists() && file.size() == 0 && file.lastModified().secsTo(QDateTime::currentDateTime()) > 2) {
        lock.removeStaleLockFile();
    }
    if (lock.tryLock()) {
        return {};
    }
    if (lock.error() != QLockFile::LockFailedError) {
        return cannotWrite(prefix, {});
    }
    return fail("folder-in-use", Text::tr("Another Torch Setup is working in %1.").arg(nativePath(prefix)),
                Text::tr("Try again when it has finished."));
}

} // namespace torchsetup
