#pragma once

#include "catalog/catalog.h"
#include "project/project.h"

namespace torchsetup {

// What needs a part of torch that a release removed.
struct RemovalUse {
    Removal removal;
    QStringList users; // places in the project's code, and packages

    // Names the removal, then its users.
    QString describe(const Catalog& catalog) const;
};

// `packages` has the version of each package by its name. An empty version is one that is not known yet.
std::vector<RemovalUse> findRemovalUses(const SourceScan& source, const QMap<QString, QString>& packages,
                                        const ProjectFacts& facts);
// A warning for each removal that this release has, and a remark for each that it avoids.
std::vector<Note> notesOnRemovals(const std::vector<RemovalUse>& uses, const Version& release, const Catalog& catalog);

} // namespace torchsetup
