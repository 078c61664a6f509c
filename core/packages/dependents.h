#pragma once

#include "environment/inventory/installed.h"
#include "packages/project_solver.h"
#include "project/project.h"

namespace torchsetup {

// Solvers heed only the packages that they are asked for, and not what the other installed ones need.

// The installed packages that would no longer have what they need, with a sentence for each.
QMap<QString, QString> brokenBy(const ProjectSolution& solution, const std::vector<Distribution>& installed,
                                const Build& build);

// As constraints, for an install whose plan could not be solved.
QStringList needsOfInstalled(const std::vector<Distribution>& installed, const Project& project, const Build& build);

} // namespace torchsetup
