#pragma once

#include "doctor/verification.h"
#include "project/project.h"

namespace torchsetup {

// Unmet requirements of the installed packages and of a project.
struct DependencyFindings {
    QStringList faults;   // sentences, of what the project needs
    QStringList remarks;  // of other packages, and of the project's own pins
    QStringList unmet;    // requirements
    QSet<QString> needed; // the installed packages that the project needs, directly or not
};

// With `seesOthers`, as for a venv that sees its base Python's packages, one that is absent may still be there.
DependencyFindings compareDependencies(const Inventory& inventory, const Project& project, bool seesOthers,
                                       const Companions& companions);

} // namespace torchsetup
