#pragma once

#include "remote/address.h"
#include "system/process.h"

namespace torchsetup {

// A Linux that is installed in WSL.
struct WslDistribution {
    QString name;
    QString folder; // of its virtual disk, on Windows
};

std::vector<WslDistribution> wslDistributions();

// Fails where there is no WSL or no such distribution, and says how to get one.
Result<RemoteAddress> wslAddress(const QString& typed);
Failed noWsl();

// Runs a program there, in the user's home folder, with no shell between.
Command wslCommand(const RemoteAddress& address, const QStringList& words);

// From what wsl.exe printed before it gave up.
Failed wslFailure(const RemoteAddress& address, const QString& output);

} // namespace torchsetup
