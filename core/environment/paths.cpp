#include "environment/paths.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "environment/default_drive.h"
#include "environment/environment.h"
#include "system/disks.h"
#include "system/file_tree.h"
#include "system/host.h"
#include "system/privileges.h"
#include "system/quota.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace torchsetup {
namespace {

constexpr const char* cacheName = "/.torch-setup-cache";

QString chosenHome() {
    const QString home = qEnvironmentVariable("TORCH_SETUP_HOME");
    return home.isEmpty() ? QString() : tidyPath(home);
}

QString folderInProfile() {
    return QDir::homePath() + (hostOs == Os::Windows ? "/TorchSetup" : "/torch-setup");
}

// Many tools break under a path with a space or Chinese, as many profile folders have.
QString roomiestWindowsFolder() {
    const QString inProfile = folderInProfile();
    QStringList candidates;
    if (suitsMiniforge(inProfile) && !inProfile.contains("OneDrive")) {
        candidates << inProfile;
    }
    for (const QString& drive : fixedDrives()) {
        candidates << drive + "TorchSetup";
    }
    std::vector<CandidateFolder> writable;
    for (const QString& folder : std::as_const(candidates)) {
        // In this order, so that nothing is written to a drive that is not ours to use.
        if (const Volume volume = volumeOf(folder); suitsEnvironments(volume) && canCreateIn(folder)) {
            writable.push_back({folder, volume, freeSpace(folder)});
        }
    }
    const QString best = bestFolderOf(writable);
    return best.isEmpty() ? inProfile : best;
}

// A server's home folder is often small, or under a quota.
QString roomiestLinuxFolder() {
    constexpr qint64 enough = 20 * gibibyte;
    QString best = folderInProfile();
    qint64 most = roomIn(best);
    for (const QString& parent : most < 0 || most >= enough ? QStringList() : personalDataFolders()) {
        const QString folder = parent + "/torch-setup";
        const qint64 room = roomIn(folder);
        if (room >= enough && QFile::exists(folder)) {
            return folder;
        }
        if (room > 2 * most && isAscii(folder) && canCreateIn(folder)) {
            best = folder;
            most = room;
        }
    }
    return best;
}

bool isProject(const QString& folder) {
    const QStringList marks{".git", "pyproject.toml", "setup.py", "requirements*.txt", "environment.y*ml"};
    return !QDir(folder).entryList(marks, QDir::AllEntries | QDir::Hidden).isEmpty();
}

// Linux has no folder at a drive's root that everyone may use, so these are the folders from there down to the
// environment, as far as a project.
QStringList foldersDownTo(const QString& prefix) {
    const QString root = driveRootOf(prefix);
    const QString nearest = QFileInfo(nearestExistingFolder(parentOf(prefix))).canonicalFilePath();
    QStringList folders;
    for (QString folder = nearest; folder.size() >= root.size(); folder = parentOf(folder)) {
        if (isProject(folder)) {
            folders.clear();
        } else {
            folders.prepend(folder);
        }
    }
    return folders;
}

bool suitsCache(const QString& folder) {
    if (hostOs == Os::Linux) {
        // Another account could plant a library in a cache of its own.
        const QFileInfo there(folder);
        return (!there.exists() || there.ownerId() == QFileInfo("/proc/self").ownerId()) && canCreateIn(folder);
    }
    // micromamba cannot unpack under a path that is not ASCII, and needs half of the 260 characters.
    constexpr qsizetype longest = 127;
    return isAscii(folder) && folder.size() <= longest && canCreateIn(folder);
}

} // namespace

QString folderAtDriveRoot(const QString& path) {
    return driveRootOf(path) + "TorchSetup";
}

QString environmentsFolder() {
    if (!chosenHome().isEmpty()) {
        return chosenHome() + "/envs";
    }
    return hostOs == Os::Windows ? roomiestWindowsFolder() : roomiestLinuxFolder();
}

QString stateFolder() {
    return chosenHome().isEmpty()
               ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/TorchSetup"
               : chosenHome();
}

QString usualCacheFolder() {
    return cacheFolderFor(environmentsFolder() + "/pytorch");
}

QString temporaryFolderPattern() {
    // The system drive may be full.
    const QString state = stateFolder();
    const QString parent =
        (freeSpace(state) > gibibyte || !chosenHome().isEmpty() ? state : usualCacheFolder()) + "/tmp";
    makeFolder(parent);
    return parent + "/XXXXXX";
}

QString environmentFolderOf(const QString& typed) {
    const auto environment = Environment::open(tidyPath(typed));
    return environment ? environment->prefix : tidyPath(typed);
}

QString cacheFolderFor(const QString& prefix) {
    QStringList candidates;
    if (!chosenHome().isEmpty()) {
        candidates << chosenHome() + "/cache";
    } else if (driveRootOf(folderInProfile()) == driveRootOf(prefix) && !folderInProfile().contains("OneDrive")) {
        candidates << folderInProfile() + cacheName;
    }
    for (const QString& folder :
         hostOs == Os::Windows ? QStringList{folderAtDriveRoot(prefix)} : foldersDownTo(prefix)) {
        candidates << folder + cacheName;
    }
    const auto suitable = std::ranges::find_if(candidates, suitsCache);
    return suitable != candidates.end() ? *suitable : stateFolder() + "/cache";
}

QStringList earlierCacheFoldersFor(const QString& prefix) {
    if (!chosenHome().isEmpty() || prefix.isEmpty()) {
        return {};
    }
    QStringList folders{parentOf(prefix) + cacheName, folderAtDriveRoot(prefix) + cacheName};
    folders.removeIf([&](const QString& folder) { return !QFile::exists(folder) || folder == cacheFolderFor(prefix); });
    return folders;
}

QString sharedProgramFolder() {
    return sharedProgramsFolder() + "/TorchSetup";
}

bool suitsMiniforge(const QString& folder) {
    static const QRegularExpression refused(R"([ ^%!=,()&])");
    constexpr qsizetype longest = 46; // unless Windows' long paths are on
    return isAscii(folder) && !folder.contains(refused) && (folder.size() <= longest || longPathsEnabled() != false);
}

} // namespace torchsetup
