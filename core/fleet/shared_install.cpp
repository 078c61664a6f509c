#include "fleet/shared_install.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/try.h"
#include "environment/paths.h"
#include "packages/tools/uv.h"
#include "system/privileges.h"
#include "system/process.h"
#include "system/programs.h"

#include <QDir>

namespace torchsetup {

Result<QStringList> programFilesIn(const QString& folder) {
    QStringList files =
        readText(folder + "/files.txt", mebibyte).value_or(QString()).remove('\r').split('\n', Qt::SkipEmptyParts);
    const auto isThere = [&](const QString& file) {
        return !file.contains("..") && QFile::exists(folder + '/' + file);
    };
    if (!files.contains("torch-setup-wizard.exe") || !std::ranges::all_of(files, isThere)) {
        return suggesting(fail("no-windows-program",
                               Text::tr("%1 does not hold all of Torch Setup for Windows.").arg(nativePath(folder)),
                               {}),
                          {Text::tr("Unpack its portable zip, and name that folder."), "app"});
    }
    return files;
}

Result<> installProgramForEveryone() {
    const QString here = QCoreApplication::applicationDirPath();
    const QString folder = sharedProgramFolder();
    if (QDir(here) == QDir(folder)) {
        return {};
    }
    // The one Linux file has no wizard, and so gets no shortcuts.
    if (hostOs == Os::Linux && !QFile::exists(here + "/torch-setup-wizard")) {
        return copyFile(commandLineProgram(), folder + "/torch-setup");
    }
    const auto files = hostOs == Os::Windows ? programFilesIn(here) : QStringList{"torch-setup", "torch-setup-wizard"};
    TRY(files);
    for (const QString& file : *files) {
        TRY(copyFile(here + '/' + file, folder + '/' + file));
    }
    // On Windows it is among those files.
    if (hostOs == Os::Linux && !Uv::locate().isEmpty()) {
        TRY(copyFile(Uv::locate(), folder + "/uv/uv"));
    }
    using Shortcuts = std::initializer_list<std::pair<QString, QString>>;
    for (const auto& [title, arguments] : Shortcuts{{"Torch Setup", ""}, {Text::tr("Repair PyTorch"), "--repair"}}) {
        const QString shortcut = shortcutPath(Audience::Everyone, "Torch Setup", title);
        if (!makeShortcut(shortcut, {folder + '/' + executableName("torch-setup-wizard"), arguments})) {
            return cannotWrite(shortcut, {});
        }
    }
    return {};
}

} // namespace torchsetup
