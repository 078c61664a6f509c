#pragma once

#include "repository/git/checkout.h"

namespace torchsetup {

// The file by which a folder that we filled from a ZIP or an address is known again. docs/files.md has the format.
struct ProjectMark {
    QString source; // a ZIP's path, size and time, or an address with no secret
    Checkout checkout;
};

std::optional<ProjectMark> readProjectMark(const QString& folder);
Result<> writeProjectMark(const QString& folder, const ProjectMark& mark);

} // namespace torchsetup
