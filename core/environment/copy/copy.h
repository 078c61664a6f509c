#pragma once

#include "base/result.h"
#include "base/task.h"
#include "catalog/packages.h"

namespace torchsetup {

// The files of an environment, for copying it to another folder. Its undo and the records of who made it stay behind.
class EnvironmentCopy {
public:
    // With `shared`, those libraries become hard links where the drive allows it.
    EnvironmentCopy(QString prefix, const std::optional<SharedFiles>& shared);

    // That a copy in that folder will add to its drive.
    qint64 bytesIn(const QString& folder) const;
    // Fills the staging folder of `target`, whose path takes the place of the old one where conda has written that.
    Result<> stage(const QString& staging, const QString& target, const Task& task) const;
    // Takes the copies of the user's own files off our list in `target`, so that we never delete them.
    Result<> disownUsersFiles(const QString& target) const;

private:
    struct Entry {
        QString path; // below the environment
        qint64 size = 0;
        bool isUsers = false;
        bool isShared = false;
        bool namesPrefix = false;
    };

    Result<> copy(const Entry& entry, const QString& to, const QString& target) const;

    QString prefix_;
    std::vector<Entry> entries_;
};

// In a compiled file each string keeps its room, which conda has filled with NULs. Nothing when one would not fit.
std::optional<QByteArray> withPrefixReplaced(QByteArray content, const QByteArray& before, const QByteArray& after);

} // namespace torchsetup
