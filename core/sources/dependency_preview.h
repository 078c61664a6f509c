#pragma once

#include "base/task.h"
#include "project/project_fit.h"

#include <QUrl>

namespace torchsetup {

// Asks an index which Pythons the requirements have wheels for, and follows the bounds that they put on other packages
// one level down. It is a look ahead, made before there is a pip to ask; pip still solves.
DependencyPreview previewDependencies(const std::vector<Requirement>& requirements, const QUrl& index, Os os,
                                      const Task& task);

} // namespace torchsetup
