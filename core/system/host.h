#pragma once

#include <QStringList>

#include <optional>

#include "base/version.h"

namespace torchsetup {

struct HostMemory {
    qint64 physicalBytes = 0;
    qint64 commitFreeBytes = 0; // what programs can still reserve, page file included
};
HostMemory hostMemory();

// Whether the processor is an ARM one, which emulates this program.
bool isArmComputer();

// The chassis type of SMBIOS, or 0.
int chassisType();

// "ubuntu debian": a Linux distribution and those that it is like. Empty on Windows.
QString distributionFamily();

// Nothing on Windows.
std::optional<Version> hostGlibc();

// Whether this is a Linux inside Windows.
bool isWsl();

// slurm, pbs or lsf on a computer of a cluster; otherwise empty.
QString clusterScheduler();

// Whether the system ends a user's programs when they sign out.
bool endsProgramsAtSignOut();

// Whether paths may pass 260 characters. No answer where there is no such limit.
std::optional<bool> longPathsEnabled();

// Whether Smart App Control is blocking unsigned files, and not only watching them.
bool isSmartAppControlOn();

// The code page in which programs read text files by default; 0 on Linux.
unsigned ansiCodePage();

// The folder of the system's own libraries; empty on Linux, where the loader finds them.
QString systemLibraryFolder();

// Copies of a file of NVIDIA's driver: those in use first, then the driver store's, where old ones linger.
QStringList nvidiaDriverFiles(const QString& name);

// Folders that may each hold an installed CUDA Toolkit.
QStringList cudaToolkitFolders();

// The names under which antivirus programs have registered with the system.
QStringList antivirusProducts();

// Keeps a damaged DLL from opening a dialog that would hang us or a child, which inherits the setting.
void suppressSystemErrorDialogs();

} // namespace torchsetup
