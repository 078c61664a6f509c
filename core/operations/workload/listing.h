#pragma once

#include "operations/workload/workload.h"

namespace torchsetup {

// What the user is shown of a workload's packages and folders: the changes of its resolution or, while it has none,
// the requirements that the environment lacks.
std::vector<PlannedPackage> listPackages(const Workload& workload, const SitePackages& site, const ProjectFacts& facts);

// The requirements that the workload's packages are installed for, as text. Empty when there is nothing to install.
QStringList lackingRequirements(const Workload& workload, const SitePackages& site);

// False when that very folder is installed already, and need not be compiled for a new torch.
bool mustBeInstalled(const FolderPackage& package, const Workload& workload, const SitePackages& site);

} // namespace torchsetup
