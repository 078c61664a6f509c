#include "system/disks.h"

#include "base/files.h"

#include <QDir>
#include <QStorageInfo>

#include <io.h>
#include <windows.h>

#include <aclapi.h>
#include <tlhelp32.h>
#include <winioctl.h>

namespace torchsetup {
namespace {

bool processHasLoaded(DWORD process, const QFileInfo& library) {
    HANDLE modules = CreateToolhelp32Snapshot(TH32CS_SNAPMODULE, process);
    if (modules == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool isLoaded = false;
    MODULEENTRY32W module{.dwSize = sizeof module};
    for (BOOL more = Module32FirstW(modules, &module); more != 0 && !isLoaded; more = Module32NextW(modules, &module)) {
        const QFileInfo loaded(QString::fromWCharArray(module.szExePath));
        isLoaded =
            loaded.fileName().compare(library.fileName(), Qt::CaseInsensitive) == 0 && loaded.dir() == library.dir();
    }
    CloseHandle(modules);
    return isLoaded;
}

template <class Answer>
std::optional<Answer> storageProperty(HANDLE volume, STORAGE_PROPERTY_ID property) {
    STORAGE_PROPERTY_QUERY query{.PropertyId = property, .QueryType = PropertyStandardQuery};
    Answer answer{};
    DWORD length = 0;
    return DeviceIoControl(volume, IOCTL_STORAGE_QUERY_PROPERTY, &query, sizeof query, &answer, sizeof answer, &length,
                           nullptr) != 0
               ? std::optional(answer)
               : std::nullopt;
}

} // namespace

Volume volumeOf(const QString& path) {
    const QStorageInfo storage(nearestExistingFolder(path));
    Volume volume{storage.rootPath(), storage.fileSystemType(), Volume::Bus::Unknown, false, storage.isRoot()};
    if (GetDriveTypeW(qUtf16Printable(QDir::toNativeSeparators(volume.root))) != DRIVE_FIXED) {
        volume.bus = Volume::Bus::External;
        return volume;
    }
    // With no access asked for, it needs no administrator.
    HANDLE device = CreateFileW(qUtf16Printable(R"(\\.\)" + volume.root.left(2)), 0, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                nullptr, OPEN_EXISTING, 0, nullptr);
    if (device == INVALID_HANDLE_VALUE) {
        return volume;
    }
    if (const auto found = storageProperty<STORAGE_DEVICE_DESCRIPTOR>(device, StorageDeviceProperty)) {
        const QList<STORAGE_BUS_TYPE> external{BusType1394, BusTypeUsb, BusTypeSd, BusTypeMmc,
                                               BusTypeFileBackedVirtual};
        volume.bus = external.contains(found->BusType) ? Volume::Bus::External : Volume::Bus::BuiltIn;
    }
    const auto seeking = storageProperty<DEVICE_SEEK_PENALTY_DESCRIPTOR>(device, StorageDeviceSeekPenaltyProperty);
    volume.isRotating = seeking && seeking->IncursSeekPenalty != 0;
    CloseHandle(device);
    return volume;
}

QStringList fixedDrives() {
    QStringList roots;
    for (const QFileInfo& drive : QDir::drives()) {
        if (GetDriveTypeW(qUtf16Printable(QDir::toNativeSeparators(drive.filePath()))) == DRIVE_FIXED) {
            roots << drive.filePath();
        }
    }
    return roots;
}

bool isLink(const QFileInfo& entry) {
    if (entry.isSymbolicLink() || entry.isJunction()) {
        return true;
    }
    // Wine marks a link to a folder without saying its kind. OneDrive's folders have a kind, and are no links.
    WIN32_FIND_DATAW found{};
    HANDLE search = entry.isDir() ? FindFirstFileW(qUtf16Printable(QDir::toNativeSeparators(entry.filePath())), &found)
                                  : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    FindClose(search);
    return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           (found.dwReserved0 == 0 || IsReparseTagNameSurrogate(found.dwReserved0));
}

int hardLinkCount(const QString& path) {
    HANDLE file =
        CreateFileW(qUtf16Printable(QDir::toNativeSeparators(path)), 0,
                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION information{};
    GetFileInformationByHandle(file, &information);
    CloseHandle(file);
    return static_cast<int>(information.nNumberOfLinks);
}

bool isLoadedByName(const QString& library) {
    HANDLE processes = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    bool isLoaded = false;
    PROCESSENTRY32W process{.dwSize = sizeof process};
    for (BOOL more = Process32FirstW(processes, &process); more != 0 && !isLoaded;
         more = Process32NextW(processes, &process)) {
        isLoaded = processHasLoaded(process.th32ProcessID, QFileInfo(library));
    }
    CloseHandle(processes);
    return isLoaded;
}

bool copyPermissions(const QString& from, const QString& to) {
    const std::wstring source = QDir::toNativeSeparators(from).toStdWString();
    std::wstring target = QDir::toNativeSeparators(to).toStdWString();
    PACL list = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    bool isCopied = SetFileAttributesW(target.c_str(), GetFileAttributesW(source.c_str())) != 0;
    // FAT drives have no access lists.
    if (GetNamedSecurityInfoW(source.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, &list,
                              nullptr, &descriptor) == ERROR_SUCCESS &&
        list != nullptr) {
        SECURITY_DESCRIPTOR_CONTROL control = 0;
        DWORD revision = 0;
        GetSecurityDescriptorControl(descriptor, &control, &revision);
        const SECURITY_INFORMATION inheritance = (control & SE_DACL_PROTECTED) != 0
                                                     ? PROTECTED_DACL_SECURITY_INFORMATION
                                                     : UNPROTECTED_DACL_SECURITY_INFORMATION;
        isCopied = SetNamedSecurityInfoW(target.data(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance,
                                         nullptr, nullptr, list, nullptr) == ERROR_SUCCESS &&
                   isCopied;
    }
    LocalFree(descriptor);
    return isCopied;
}

bool syncToDisk(const QFile& openForWriting) {
    return _commit(openForWriting.handle()) == 0;
}

QStringList personalDataFolders() {
    return {};
}

} // namespace torchsetup
