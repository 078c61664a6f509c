#include "setup/path_limit.h"

#include "base/text.h"
#include "catalog/packages.h"
#include "python/micromamba.h"
#include "setup/journal_file.h"
#include "setup/locations.h"
#include "setup/workspace.h"
#include "system/host.h"

namespace torchsetup {
namespace {

constexpr qsizetype failingLength = 260;

bool isTooLong(qsizetype length) {
    return length >= failingLength && longPathsEnabled() == false;
}

} // namespace

qsizetype longestPathFor(const QString& prefix, const QString& cacheFolder, const PackagesToUnpack& packages) {
    const LongestPaths& names = packageFacts().longestPaths;
    const int inSite =
        packages.torch ? names.torchWheelOf.value(packages.torch->text(), names.torchWheel) : names.torchWheel;
    const qsizetype staged = (stagingFolderIn(prefix) + "/Lib/site-packages/").size() + inSite;
    if (packages.conda == CondaUse::None) {
        return staged;
    }
    const int inCache = packages.conda == CondaUse::Torch     ? names.condaTorch
                        : packages.conda == CondaUse::Toolkit ? names.condaToolkit
                                                              : names.condaPython;
    return std::max(staged, Micromamba::unpackFolderIn(Workspace::unpackedCondaIn(cacheFolder)).size() + 1 + inCache);
}

Result<> checkPathLengths(const QString& prefix, const QString& cacheFolder, const PackagesToUnpack& packages) {
    const qsizetype longest = longestPathFor(prefix, cacheFolder, packages);
    if (!isTooLong(longest)) {
        return {};
    }
    QString shorter = environmentsFolder() + "/pytorch";
    if (isTooLong(longestPathFor(shorter, cacheFolderFor(shorter), packages))) {
        shorter = folderAtDriveRoot(shorter) + "/pytorch";
    }
    return fail("path-too-long",
                Text::tr("Installing in %1 would make paths of %2 characters, and Windows allows 259.")
                    .arg(nativePath(prefix), QString::number(longest)),
                Text::tr("Use a shorter folder, such as %1").arg(nativePath(shorter)));
}

bool hasRoomForNames(const QString& prefix) {
    return !isTooLong(longestPathFor(prefix, {}, {}));
}

bool cacheHasRoomForNames(const QString& cacheFolder) {
    return !isTooLong(longestPathFor({}, cacheFolder, {.conda = CondaUse::Python}));
}

} // namespace torchsetup
