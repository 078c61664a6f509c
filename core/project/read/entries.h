#pragma once

#include "project/project.h"

namespace torchsetup {

// Each adds one entry of a file or command to the project. False means that the text is not such an entry.

// A requirement as pip takes it, or as `conda list --export` writes it.
bool addRequirement(Project& project, const PackageFacts& facts, const QString& text);
bool addCondaSpec(Project& project, const PackageFacts& facts, const QString& text);
// `option` is pip's: -i, --extra-index-url, -f and so on.
bool addIndex(Project& project, const QString& option, const QString& address);

// Full-width signs, typographic quotes and odd spaces, as web pages and Chinese keyboards give them, made plain.
QString normalisePunctuation(const QString& text);

} // namespace torchsetup
