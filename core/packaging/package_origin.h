#pragma once

#include "base/json.h"

#include <QString>

namespace torchsetup {

enum class OriginKind {
    Unknown,      // another program installed it from some index
    Public,       // PyPI, a mirror of it, or the page of a maker that the catalog knows
    PrivateIndex, // any other index
    Address,      // a file or a repository
    Folder
};

// Where a package comes from.
struct PackageOrigin {
    OriginKind kind = OriginKind::Unknown;
    QString address; // a URL, in the form that pip takes
    bool isEditable = false;

    // True if a package of the same name from elsewhere must never take its place.
    bool isUsersOwn() const { return kind != OriginKind::Unknown && kind != OriginKind::Public; }
    bool isWheelFile() const;
    // The path of a file or folder on this computer. Empty for any other origin.
    QString localPath() const;
    // For the user: a path, or an address with no secret in it.
    QString shown() const;

    Json toJson() const;
    static PackageOrigin fromJson(const Json& json);
};

// Compares two addresses without their secrets and hashes.
bool isSameAddress(const QString& one, const QString& other);

} // namespace torchsetup
