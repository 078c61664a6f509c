#include "system/host.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>

namespace torchsetup {

HostMemory hostMemory() {
    QFile file("/proc/meminfo");
    const QString text = file.open(QIODevice::ReadOnly) ? QString(file.readAll()) : QString();
    const auto bytes = [&](const QString& key) {
        return QRegularExpression(key + R"(:\s*(\d+) kB)").match(text).captured(1).toLongLong() * 1024;
    };
    return {bytes("MemTotal"), bytes("MemAvailable") + bytes("SwapFree")};
}

bool isArmComputer() {
    return false;
}

int chassisType() {
    QFile file("/sys/class/dmi/id/chassis_type");
    return file.open(QIODevice::ReadOnly) ? file.readAll().trimmed().toInt() : 0;
}

QString distributionFamily() {
    const QSettings release("/etc/os-release", QSettings::IniFormat);
    return release.value("ID").toString() + ' ' + release.value("ID_LIKE").toString();
}

std::optional<bool> longPathsEnabled() {
    return std::nullopt;
}

bool isSmartAppControlOn() {
    return false;
}

unsigned ansiCodePage() {
    return 0;
}

QString systemLibraryFolder() {
    return {};
}

QStringList nvidiaDriverFiles(const QString& name) {
    const QString underWsl = "/usr/lib/wsl/lib/" + name;
    return QFile::exists(underWsl) ? QStringList{underWsl} : QStringList{};
}

QStringList cudaToolkitFolders() {
    QStringList folders{qEnvironmentVariable("CUDA_HOME")};
    for (const QFileInfo& entry : QDir("/usr/local").entryInfoList({"cuda*"}, QDir::Dirs)) {
        folders << entry.filePath();
    }
    return folders;
}

QStringList antivirusProducts() {
    return {};
}

void suppressSystemErrorDialogs() {}

} // namespace torchsetup
