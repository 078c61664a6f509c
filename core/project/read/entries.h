#pragma once

#include "project/project.h"

namespace torchsetup {

// What a project is read for.
struct ReadContext {
    const Catalog& catalog;
    Os os = hostOs;
    QString folder; // that relative paths start from; empty when there is no project
    bool isPasted = false;
};

// Each adds one entry of a file or command to the project. False means that the text is not such an entry.

// A requirement, an address or a path as pip takes it, or a line of `conda list --export`.
bool addRequirement(Project& project, const ReadContext& reading, const QString& written, bool isEditable = false);
bool addCondaSpec(Project& project, const ReadContext& reading, const QString& text);
// `option` is pip's: -i, --extra-index-url, -f and so on.
bool addIndex(Project& project, const ReadContext& reading, const QString& option, const QString& address);

// Both take a requirement that is parsed already.
void keepRequirement(Project& project, const ReadContext& reading, Requirement requirement, bool isEditable = false);
// The package comes from that index, and from no other.
void keepOwnIndex(Project& project, const ReadContext& reading, const QString& package, const QString& address);

// PyPI, or a well-known copy of it, for which any of our own mirrors will do.
bool isPublicIndex(const QString& address, const Catalog& catalog);
bool isTorchIndex(const QString& address);

// Full-width signs, typographic quotes and odd spaces, as web pages and Chinese keyboards give them, made plain.
QString normalisePunctuation(const QString& text);

} // namespace torchsetup
