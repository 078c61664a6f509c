#pragma once

#include "project/read/entries.h"

namespace torchsetup {

// Turns what a project's code uses into packages and versions.

// A package that an optional part of the project lists.
struct PackageOfExtra {
    QString extra;
    Requirement requirement;
};
using PackagesOfExtras = QMap<QString, PackageOfExtra>; // by name

// Whether one of these packages provides the module.
bool isProvidedBy(const QSet<QString>& packages, const QString& module, const ProjectFacts& facts);
// Whether a script that imports it can run with nothing large or optional added to the project's own list.
bool isCheapToInstall(const Import& import, const QSet<QString>& listed, const PackagesOfExtras& extras,
                      const ProjectFacts& facts);

// False only where each is a listed package that the chosen scripts do without, as many in an old frozen list are.
bool mayNeedAnyOf(const std::vector<FailedPackage>& failed, const Project& project, const ProjectFacts& facts);

// Adds a guess for each import that the chosen scripts need and that no file lists.
void guessFromImports(Project& project, const PackagesOfExtras& extras, const QStringList& folders,
                      const ReadContext& reading);
// Adds the versions that the code and the listed packages need, and those that the docs in these folders name.
void addVersionNeeds(Project& project, const QStringList& folders, const ReadContext& reading);

} // namespace torchsetup
