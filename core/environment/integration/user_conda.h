#pragma once

#include "base/result.h"
#include "base/task.h"

#include <QStringList>

namespace torchsetup {

// The folders of the user's Anaconda, Miniconda and Miniforge, the one in use first.
QStringList findCondaRoots();
bool isCondaRoot(const QString& folder);

// Where that conda looks for named environments, in its order. A .condarc that cannot be read is passed over.
QStringList envsFoldersOf(const QString& condaRoot);

// Has conda itself edit the user's .condarc. Their own envs folder stays the first.
Result<> addEnvsFolder(const QString& condaRoot, const QString& folder, const Task& task);

// ~/.conda/environments.txt, which conda and editors read. Some of its entries may be gone.
QStringList environmentsKnownToConda();
void setKnownToConda(const QString& prefix, bool isKnown);

} // namespace torchsetup
