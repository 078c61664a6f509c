#pragma once

#include "base/json.h"
#include "environment/change/ownership.h"

#include <QMap>

namespace torchsetup {

// Files that no package's record lists, by their path below the environment: each with its SHA-256, "link", or "folder"
// for an empty one.
using FileHashes = QMap<QString, QString>;

Json fileHashesToJson(const FileHashes& files);
FileHashes fileHashesFromJson(const Json& json);
void addToOwnership(Ownership& ownership, const FileHashes& files, const QString& prefix);

// What we put into a folder that is laid out like an environment. Paths are below that folder.
struct OwnFiles {
    QStringList packages; // their records
    FileHashes files;

    static QString pathIn(const QString& root);
    // All that a staging folder holds.
    static OwnFiles staged(const QString& folder);
    // An environment's files.json. For one that 0.1.0 made, which kept no list, it is worked out.
    static OwnFiles of(const QString& prefix);

    // Settings and our own records are edited in place, so their hashes are not kept.
    void add(const OwnFiles& more);
    // `root` is the environment's folder, or a staging folder laid out like it.
    Result<> saveIn(const QString& root) const;
};

// The packages in an environment that we did not install, by name.
QStringList packagesAddedByUser(const QString& prefix);

// What we wrote besides packages: the listed files, our records, and settings that hold nothing of the user's.
Ownership ownershipOfOwnFiles(const QString& prefix);

// pip.ini, conda's history or one of our records. A staged one continues the one that it replaces.
bool isEditedInPlace(const QString& relativePath);

} // namespace torchsetup
