#pragma once

#include "base/result.h"
#include "catalog/packages.h"

#include <optional>

namespace torchsetup {

// Unless long paths are switched on, Windows' programs fail on a path of 260 characters.

enum class CondaUse { None, Python, Toolkit, Torch };

// What decides how long the names get.
struct PackagesToUnpack {
    std::optional<Version> torch; // its release
    CondaUse conda = CondaUse::None;
    bool hasRocm = false;
};

// In characters, in the staging folder or in the cache.
qsizetype longestPathFor(const QString& prefix, const QString& cacheFolder, const PackagesToUnpack& packages,
                         const LongestPaths& names);

// Before anything is downloaded. The error proposes a shorter folder.
Result<> checkPathLengths(const QString& prefix, const QString& cacheFolder, const PackagesToUnpack& packages,
                          const LongestPaths& names);

// For choosing a folder: whether an ordinary install fits.
bool hasRoomForNames(const QString& prefix, const LongestPaths& names);

} // namespace torchsetup
