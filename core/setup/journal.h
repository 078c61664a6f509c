#pragma once

#include "base/result.h"

#include <QStringList>

#include <vector>

namespace torchsetup {

// Changes an environment by renames alone, all written down before the first is made, so that whatever part of
// them has happened can be taken back. docs/files.md has the format.
class Journal {
public:
    struct Rename {
        QString from; // absolute
        QString to;
    };

    explicit Journal(QString prefix);

    bool wasInterrupted() const;
    bool hasFinishedRepair() const;

    // Where the new files are prepared, laid out as in the environment, and where the old ones are kept.
    QString stagingFolder() const;
    QString asideFolder() const;

    // Begin, apply, then finish or rollBack. After a kill, a later rollBack does the same.
    Result<> begin();
    Result<> apply(const std::vector<Rename>& renames, const QStringList& restoredFiles);
    Result<> finish();
    Result<> rollBack();

    // Takes back the finished repair, unless its packages have been changed since.
    Result<> undo();

    // The missing files that the finished repair put back.
    QStringList restoredFiles() const;
    void forgetRestoredFiles();

private:
    QString openFolder() const;
    QString finishedFolder() const;

    QString prefix_;
};

} // namespace torchsetup
