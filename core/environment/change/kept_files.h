#pragma once

#include "base/note.h"

namespace torchsetup {

// .torch-setup/kept holds what had to make way and may be the user's. Nothing there is ever deleted.
QString keptFolderIn(const QString& prefix);
// A free path there, for what was at `path`.
QString keptPathFor(const QString& path, const QString& prefix);
Note filesSetAsideNote(const QString& prefix);

} // namespace torchsetup
