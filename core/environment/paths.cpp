#include "environment/paths.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "environment/environment.h"
#include "system/disks.h"
#include "system/privileges.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QStorageInfo>

namespace torchsetup {
namespace {

constexpr const char* cacheName = "/.torch-setup-cache";

QString chosenHome() {
    const QString home = qEnvironmentVariable("TORCH_SETUP_HOME");
    return home.isEmpty() ? QString() : tidyPath(home);
}

// Many tools break under a path with a space or Chinese, as many profile folders have.
QString roomiestWindowsFolder() {
    const QString inProfile = QDir::homePath() + "/TorchSetup";
    QStringList candidates;
    if (suitsMiniforge(inProfile) && !inProfile.contains("OneDrive")) {
        candidates << inProfile;
    }
    for (const QString& drive : fixedDrives()) {
        candidates << drive + "TorchSetup";
    }
    QString best;
    for (const QString& folder : candidates) {
        // Clearly roomier, so that the proposal does not hop between two drives that are alike.
        if ((best.isEmpty() || freeSpace(folder) > freeSpace(best) + 10 * gibibyte ||
             freeSpace(folder) > 2 * freeSpace(best)) &&
            canCreateIn(folder)) {
            best = folder;
        }
    }
    return best.isEmpty() ? inProfile : best;
}

} // namespace

QString folderAtDriveRoot(const QString& path) {
    return QStorageInfo(nearestExistingFolder(path)).rootPath() + "TorchSetup";
}

QString environmentsFolder() {
    if (!chosenHome().isEmpty()) {
        return chosenHome() + "/envs";
    }
    return hostOs == Os::Windows ? roomiestWindowsFolder() : QDir::homePath() + "/torch-setup";
}

QString stateFolder() {
    return chosenHome().isEmpty()
               ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/TorchSetup"
               : chosenHome();
}

QString temporaryFolderPattern() {
    // The system drive may be full.
    const QString state = stateFolder();
    const QString parent =
        (freeSpace(state) > gibibyte || !chosenHome().isEmpty() ? state
                                                                : cacheFolderFor(environmentsFolder() + "/pytorch")) +
        "/tmp";
    QDir().mkpath(parent);
    return parent + "/XXXXXX";
}

QString environmentFolderOf(const QString& typed) {
    const auto environment = Environment::open(tidyPath(typed));
    return environment ? environment->prefix : tidyPath(typed);
}

QString cacheFolderFor(const QString& prefix) {
    QStringList candidates{chosenHome().isEmpty() ? QDir::cleanPath(QFileInfo(prefix).path() + cacheName)
                                                  : chosenHome() + "/cache"};
    if (hostOs == Os::Windows) {
        candidates << folderAtDriveRoot(prefix) + cacheName;
    }
    for (const QString& folder : candidates) {
        // On Windows micromamba cannot unpack under a path that is not ASCII, and needs half of the 260 characters.
        constexpr qsizetype longest = 127;
        if ((hostOs == Os::Linux || (isAscii(folder) && folder.size() <= longest)) && canCreateIn(folder)) {
            return folder;
        }
    }
    return stateFolder() + "/cache";
}

QString cacheFolderForExisting(const QString& prefix) {
    const bool hasCacheBeside = QFile::exists(QFileInfo(prefix).path() + cacheName);
    return cacheFolderFor(hasCacheBeside ? prefix : environmentsFolder() + "/pytorch");
}

QString sharedProgramFolder() {
    return sharedProgramsFolder() + "/TorchSetup";
}

bool suitsMiniforge(const QString& folder) {
    static const QRegularExpression refused(R"([ ^%!=,()&])");
    return isAscii(folder) && !folder.contains(refused);
}

} // namespace torchsetup
