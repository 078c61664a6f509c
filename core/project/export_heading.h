#pragma once

#include "project/project.h"

// The comment that starts each file that we export. docs/files.md has its form.
namespace torchsetup {

// `torch` is a version, or empty.
QString exportHeading(const Version& python, const QString& torch, Os os);

// Tells the project what that heading says, if the file starts with one.
void readExportHeading(Project& project, const QString& path);

} // namespace torchsetup
