#include "system/host.h"

#include "system/privileges.h"

#include <QDir>
#include <QSettings>

#include <windows.h>

#include <array>

namespace torchsetup {
namespace {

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

bool isArmComputer() {
    USHORT emulated = 0;
    USHORT real = 0;
    return IsWow64Process2(GetCurrentProcess(), &emulated, &real) != 0 && real == IMAGE_FILE_MACHINE_ARM64;
}

int chassisType() {
    constexpr DWORD rawSmbios = 0x52534d42; // "RSMB"
    constexpr char enclosure = 3;
    QByteArray table(GetSystemFirmwareTable(rawSmbios, 0, nullptr, 0), 0);
    GetSystemFirmwareTable(rawSmbios, 0, table.data(), static_cast<DWORD>(table.size()));
    // After a header of eight bytes, each structure has its type and length, and then strings that two zeros end.
    for (qsizetype start = 8; start + 5 < table.size();) {
        if (table[start] == enclosure) {
            return table[start + 5] & 0x7f;
        }
        const qsizetype end = table.indexOf(QByteArray(2, 0), start + static_cast<quint8>(table[start + 1]));
        start = end < 0 ? table.size() : end + 2;
    }
    return 0;
}

QString distributionFamily() {
    return {};
}

std::optional<bool> longPathsEnabled() {
    const QSettings key(R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\FileSystem)", QSettings::NativeFormat);
    return key.value("LongPathsEnabled").toInt() == 1;
}

bool isSmartAppControlOn() {
    const QSettings key(R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\CI\Policy)", QSettings::NativeFormat);
    return key.value("VerifiedAndReputablePolicyState").toInt() == 1;
}

unsigned ansiCodePage() {
    // Our own manifest makes GetACP say UTF-8.
    const QSettings key(R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Nls\CodePage)", QSettings::NativeFormat);
    return key.value("ACP").toUInt();
}

QString systemLibraryFolder() {
    std::array<wchar_t, MAX_PATH> path{};
    GetSystemDirectoryW(path.data(), MAX_PATH);
    return QDir::fromNativeSeparators(QString::fromWCharArray(path.data()));
}

QStringList nvidiaDriverFiles(const QString& name) {
    const QStringList folders =
        QStringList{systemLibraryFolder(), sharedProgramsFolder() + "/NVIDIA Corporation/NVSMI"} +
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
    return subfolders(sharedProgramsFolder() + "/NVIDIA GPU Computing Toolkit/CUDA", "v*")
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

std::optional<Version> hostGlibc() {
    return std::nullopt;
}

bool isWsl() {
    return false;
}

QString clusterScheduler() {
    return {};
}

bool endsProgramsAtSignOut() {
    return true;
}

} // namespace torchsetup
