#pragma once

#include "base/result.h"
#include "base/task.h"
#include "repository/git/address.h"

#include <QMap>

namespace torchsetup {

// What was written into a folder.
struct Checkout {
    QString commit;
    QString inner;                     // the path inside it that the address points to; empty for all of it
    QMap<QString, QString> submodules; // their commits, by path
    QStringList leftOut;
};

// Writes the files of one commit into a new folder, with no history and with no need of git. They get the time of the
// last commit that changed Python code. The download is kept beside the folder meanwhile.
Result<Checkout> checkOut(const RepositoryAddress& address, const QString& folder, const Task& task);

} // namespace torchsetup
