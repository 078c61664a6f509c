#include "system/host.h"

#include <QDir>
#include <QSettings>

#include <windows.h>

#include <array>

namespace torchsetup {
namespace {

QString programFiles() {
    return QDir::fromNativeSeparators(qEnvironmentVariable("ProgramW6432", qEnvironmentVariable("ProgramFiles")));
}

QStringList subfolders(const QString& folder, const QString& pattern) {
    QStringList paths;
    for (const QFileInfo& entry : QDir(folder).entryInfoList({pattern}, QDir::Dirs, QDir::Time)) {
        paths << entry.filePath();
    }
    return paths;
}

} // namespace

HostMemory hostMemory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return {static_cast<qint64>(status.ullTotalPhys), static_cast<qint64>(status.ullAvailPageFile)};
}

std::optional<bool> longPathsEnabled() {
    const QSettings key(R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\FileSystem)", QSettings::NativeFormat);
    return key.value("LongPathsEnabled").toInt() == 1;
}

QString systemLibraryFolder() {
    std::array<wchar_t, MAX_PATH> path{};
    GetSystemDirectoryW(path.data(), MAX_PATH);
    return QDir::fromNativeSeparators(QString::fromWCharArray(path.data()));
}

QStringList nvidiaDriverFiles(const QString& name) {
    const QStringList folders = QStringList{systemLibraryFolder(), programFiles() + "/NVIDIA Corporation/NVSMI"} +
                                subfolders(systemLibraryFolder() + "/DriverStore/FileRepository", "nv*");
    QStringList files;
    for (const QString& folder : folders) {
        if (QFile::exists(folder + '/' + name)) {
            files << folder + '/' + name;
        }
    }
    return files;
}

QStringList cudaToolkitFolders() {
    return subfolders(programFiles() + "/NVIDIA GPU Computing Toolkit/CUDA", "v*")
           << QDir::fromNativeSeparators(qEnvironmentVariable("CUDA_PATH"));
}

QStringList antivirusProducts() {
    const QSettings providers(R"(HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Security Center\Provider\Av)",
                              QSettings::NativeFormat);
    QStringList names;
    for (const QString& provider : providers.childGroups()) {
        names << providers.value(provider + "/DISPLAYNAME").toString();
    }
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

void suppressSystemErrorDialogs() {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
}

} // namespace torchsetup
