#include "packages/tools/launchers.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/inventory/installed.h"
#include "packaging/wheel_file.h"
#include "system/file_tree.h"

namespace torchsetup {

// Installers write launchers only for a wheel, so they get one that has nothing else.
Result<> writeLaunchers(Installer& installer, const Environment& environment, const std::vector<LauncherEntry>& entries,
                        const QString& staging, const QString& temporaryFolder, const Task& task) {
    if (entries.empty()) {
        return {};
    }
    QString console = "[console_scripts]\n";
    QString windowed = "[gui_scripts]\n";
    for (const LauncherEntry& entry : entries) {
        (entry.hasWindow ? windowed : console) += entry.name + " = " + entry.target + '\n';
    }
    const QString wheel = temporaryFolder + "/launchers-0-py3-none-any.whl";
    const QString folder = temporaryFolder + "/launchers";
    TRY(writeWheel(wheel, {{"METADATA", "Metadata-Version: 2.1\nName: launchers\nVersion: 0\n"},
                           {"entry_points.txt", (console + windowed).toUtf8()}}));
    TRY(installer.unpack(environment, {wheel}, folder, task));
    for (const QFileInfo& launcher : entriesOf(scriptsFolderIn(folder))) {
        TRY(copyFile(launcher.filePath(), scriptsFolderIn(staging) + '/' + launcher.fileName()));
    }
    return {};
}

} // namespace torchsetup
