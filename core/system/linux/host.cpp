#include "system/host.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

#include <gnu/libc-version.h>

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

std::optional<Version> hostGlibc() {
    return Version::parse(QString(gnu_get_libc_version()).section('.', 0, 1));
}

// A container on Docker Desktop has WSL's kernel too, but not this variable.
bool isWsl() {
    return qEnvironmentVariableIsSet("WSL_DISTRO_NAME");
}

QString clusterScheduler() {
    const auto has = [](const char* program) { return !QStandardPaths::findExecutable(program).isEmpty(); };
    if (has("srun") || QFile::exists("/etc/slurm/slurm.conf")) {
        return "slurm";
    }
    if (has("qsub") || QFile::exists("/etc/pbs.conf")) {
        return "pbs";
    }
    return has("bsub") ? "lsf" : QString();
}

bool endsProgramsAtSignOut() {
    QStringList files{"/etc/systemd/logind.conf"};
    for (const QFileInfo& file : QDir("/etc/systemd/logind.conf.d").entryInfoList({"*.conf"})) {
        files << file.filePath();
    }
    QString kills = "no";
    for (const QString& file : std::as_const(files)) {
        kills = QSettings(file, QSettings::IniFormat).value("Login/KillUserProcesses", kills).toString();
    }
    return QStringList{"yes", "true", "on", "1"}.contains(kills.toLower());
}

} // namespace torchsetup
