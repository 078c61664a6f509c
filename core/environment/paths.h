#pragma once

#include "base/files.h"

namespace torchsetup {

// Records and logs. TORCH_SETUP_HOME moves it, and with it the cache and the default folder.
QString stateFolder();

inline QString logFolder() {
    return stateFolder() + "/logs";
}

// For new environments. On Windows it is short, ASCII and on a built-in drive with room.
QString environmentsFolder();

// For the projects that come as a ZIP file or an address.
inline QString projectsFolder() {
    return environmentsFolder() + "/projects";
}

// TorchSetup, at the root of the drive that holds the path.
QString folderAtDriveRoot(const QString& path);

// For a ScratchFolder of a run that has no cache.
QString temporaryFolderPattern();
// For work that makes no environment.
QString usualCacheFolder();

// The folder of an environment that was named by its folder or its Python.
QString environmentFolderOf(const QString& typed);

// One for each drive, since hard links do not cross drives, and never inside a project.
QString cacheFolderFor(const QString& prefix);
// Those that 0.1.0 may have filled for this environment, as far as they exist.
QStringList earlierCacheFoldersFor(const QString& prefix);

// Where the program goes for every account, with the shared environments below it.
QString sharedProgramFolder();

// Miniforge's installer refuses a long path, spaces, several signs, and letters outside the system's code page.
bool suitsMiniforge(const QString& folder);

} // namespace torchsetup
