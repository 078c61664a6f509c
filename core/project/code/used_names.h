#pragma once

#include "project/code/reach.h"

namespace torchsetup {

// Adds what that file's code says of versions: the names and patterns that some releases break, and its own asserts.
void findVersionNeeds(const QString& file, const Reach& reach, CodeBase& code, SourceScan& scan);

// For a file of C++, CUDA or Cython, where only the catalog's patterns can be found.
void findBreaksInText(const QString& file, const QString& text, const ProjectFacts& facts, SourceScan& scan);

} // namespace torchsetup
