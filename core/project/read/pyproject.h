#pragma once

#include "project/project.h"

namespace torchsetup {

struct BadLine {
    int line = 0;
    QString text;
};

// The dependencies of PEP 621 and of Poetry, and the indexes of uv and Poetry. Gives the first line that is wrong.
std::optional<BadLine> addPyproject(Project& project, const PackageFacts& facts, const QString& text);

} // namespace torchsetup
