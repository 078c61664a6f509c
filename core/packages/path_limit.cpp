#include "packages/path_limit.h"

#include "base/text.h"
#include "catalog/packages.h"
#include "environment/cache/cache.h"
#include "environment/change/journal_file.h"
#include "environment/paths.h"
#include "packages/conda/micromamba.h"
#include "system/host.h"

namespace torchsetup {
namespace {

constexpr qsizetype failingLength = 260;

bool isTooLong(qsizetype length) {
    return length >= failingLength && longPathsEnabled() == false;
}

} // namespace

qsizetype longestPathFor(const QString& prefix, const QString& cacheFolder, const PackagesToUnpack& packages,
                         const LongestPaths& names) {
    const int inSite =
        packages.torch ? names.torchWheelOf.value(packages.torch->text(), names.torchWheel) : names.torchWheel;
    const qsizetype staged = (stagingFolderIn(prefix) + "/Lib/site-packages/").size() +
                             std::max(inSite, packages.hasRocm ? names.rocmWheels : 0);
    if (packages.conda == CondaUse::None) {
        return staged;
    }
    const int inCache =
        std::array{0, names.condaPython, names.condaToolkit, names.condaTorch}.at(static_cast<size_t>(packages.conda));
    return std::max(staged, Micromamba::unpackFolderIn(Cache::unpackedCondaIn(cacheFolder)).size() + 1 + inCache);
}

Result<> checkPathLengths(const QString& prefix, const QString& cacheFolder, const PackagesToUnpack& packages,
                          const LongestPaths& names) {
    const qsizetype longest = longestPathFor(prefix, cacheFolder, packages, names);
    if (!isTooLong(longest)) {
        return {};
    }
    QString shorter = environmentsFolder() + "/pytorch";
    if (isTooLong(longestPathFor(shorter, cacheFolderFor(shorter), packages, names))) {
        shorter = folderAtDriveRoot(shorter) + "/pytorch";
    }
    return suggesting(
        fail("path-too-long",
             Text::tr("Installing in %1 would make paths of %2 characters, and Windows allows 259.")
                 .arg(nativePath(prefix), QString::number(longest)),
             {}),
        {Text::tr("Use a shorter folder, such as %1").arg(nativePath(shorter)), "prefix", nativePath(shorter)});
}

bool hasRoomForNames(const QString& prefix, const LongestPaths& names) {
    return !isTooLong(longestPathFor(prefix, {}, {}, names));
}

} // namespace torchsetup
