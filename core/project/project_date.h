#pragma once

#include "base/task.h"
#include "project/project.h"

namespace torchsetup {

// The day whose versions the project was written for. Null when that is less than a year ago, or not known. Pure.
QDate dateToGoBackTo(const Project& project, const QDate& today);

// Of the last commit that changed Python code there. Null for a folder with no history, and where there is no git.
QDate dateOfLastCodeCommit(const QString& folder, const Task& task);

} // namespace torchsetup
