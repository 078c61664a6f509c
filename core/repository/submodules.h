#pragma once

#include "repository/project_mark.h"

namespace torchsetup {

// Another repository that a project has in one of its folders.
struct Submodule {
    QString path;                             // inside the project
    std::optional<RepositoryAddress> address; // nothing where it cannot be told
    bool isCommitKnown = false;
};

// Those in the folder's .gitmodules whose own folders are empty or absent.
std::vector<Submodule> missingSubmodules(const QString& folder);

// With the submodules that it has in turn. A clone's own git does it, so that the clone stays one.
Result<> fetchSubmodule(const QString& folder, const Submodule& submodule, const Task& task);

// Moves a folder to a place that is absent or empty.
Result<> moveToFreePlace(const QString& from, const QString& to);

} // namespace torchsetup
