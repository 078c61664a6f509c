#include "bundle/media.h"

#include "base/files.h"
#include "base/platform.h"

#include <QDir>

namespace torchsetup {

Result<> checkBundleFolder(const QString& folder) {
    if (QFileInfo(folder).isFile() ||
        (QFile::exists(folder) && !QDir(folder).isEmpty() && !QFile::exists(folder + '/' + bundleMark))) {
        return folderNotEmpty(folder);
    }
    return canCreateIn(folder) ? Result<>() : cannotWrite(folder, {});
}

Result<std::optional<Note>> checkFat32(const std::vector<RemoteFile>& files, const QByteArray& fileSystem) {
    const bool isFat = QByteArrayList{"fat", "fat32", "vfat", "msdos"}.contains(fileSystem.toLower());
    const QString advice = Text::tr("Use a stick that is formatted as exFAT or NTFS.");
    for (const RemoteFile& file : files) {
        if (file.size >= 4 * gibibyte) {
            const QString message = Text::tr("%1 has %2, and a FAT32 drive takes no file above 4 GB.")
                                        .arg(file.name, formatBytes(file.size.value_or(0)));
            return isFat ? Result<std::optional<Note>>(fail("fat32-limit", message, advice))
                         : Note{"fat32-limit", Note::Level::Warning, message + Text::gap() + advice};
        }
    }
    if (isFat && (files.empty() || !files.front().size)) {
        return Note{"fat32-limit", Note::Level::Warning,
                    Text::tr("This drive is FAT32, which takes no file above 4 GB.") + Text::gap() + advice};
    }
    return std::nullopt;
}

} // namespace torchsetup
