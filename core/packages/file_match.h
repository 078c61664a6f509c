#pragma once

#include "packages/local_files.h"
#include "resolve/build_filter.h"

namespace torchsetup {

// The user's files, checked.
struct FileMatch {
    BuildFilter filter;           // narrowed to what the files are
    std::vector<LocalFile> files; // those to install, torch first
};

// Checks the given files against the machine, the requested Python and each other. Among `candidates`, such as a
// folder's files, it picks the PyTorch that fits. An error names the wrong file, and the right one with its link.
Result<FileMatch> matchFiles(const MachineProfile& machine, const Catalog& catalog, const BuildFilter& filter,
                             const QStringList& given, const QStringList& candidates);

// The PyTorch files in Downloads that fit the machine; none if no torch there does.
QStringList fittingDownloads(const MachineProfile& machine, const Catalog& catalog);

} // namespace torchsetup
