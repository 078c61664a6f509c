#pragma once

#include "project/project.h"

namespace torchsetup {

// What the user is told of their code, both in a plan and in a check.

// The cause, the places, and the workaround.
QString describeAt(const KnownCause& cause, const QString& places);

// One for each kind of fault.
std::vector<Note> notesOnWindowsFaults(const SourceScan& source, const Catalog& catalog);

// What the scripts that were not chosen import, and these packages do not provide. Nothing when there is none.
std::optional<Note> noteOnSideImports(const Project& project, const QSet<QString>& packages, const ProjectFacts& facts);

} // namespace torchsetup
