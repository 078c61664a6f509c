#include "remote/wsl.h"

#include "base/platform.h"
#include "base/text.h"
#include "system/host.h"

#include <QDir>
#include <QSettings>

namespace torchsetup {

// From the registry, since the output of wsl --list is translated.
std::vector<WslDistribution> wslDistributions() {
    if (hostOs != Os::Windows) {
        return {};
    }
    const QSettings registry(R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Lxss)",
                             QSettings::NativeFormat);
    std::vector<WslDistribution> all;
    for (const QString& key : registry.childGroups()) {
        const QString name = registry.value(key + "/DistributionName").toString();
        if (!name.isEmpty() && !name.startsWith("docker-desktop")) {
            all.push_back(
                {name, QDir::fromNativeSeparators(registry.value(key + "/BasePath").toString().remove(R"(\\?\)"))});
        }
    }
    return all;
}

Failed noWsl() {
    return cannotBeMet("no-wsl", Text::tr("This computer has no Linux in WSL."),
                       hostOs != Os::Windows
                           ? Text::tr("WSL is a part of Windows.")
                           : Text::tr("To get one, run \"wsl --install\" in a terminal, as an administrator. "
                                      "Microsoft's command turns on virtualisation, downloads Ubuntu, and needs a "
                                      "restart. Then open Ubuntu once, and choose a user name."));
}

Result<RemoteAddress> wslAddress(const QString& typed) {
    QStringList names;
    for (const WslDistribution& each : wslDistributions()) {
        if (each.name.compare(typed.trimmed(), Qt::CaseInsensitive) == 0) {
            return RemoteAddress{RemoteAddress::Kind::Wsl, each.name};
        }
        names << each.name;
    }
    if (names.isEmpty()) {
        return noWsl();
    }
    return wrongUsage("no-such-distribution", Text::tr("WSL has no Linux named \"%1\".").arg(typed),
                      Text::tr("Choose one of these: %1").arg(names.join(", ")));
}

Command wslCommand(const RemoteAddress& address, const QStringList& words) {
    Command command{systemLibraryFolder() + "/wsl.exe", QStringList{"~", "-d", address.name, "--exec"} + words};
    command.environment.insert("WSL_UTF8", "1");
    command.environment.insert("WSL_DISABLE_WARNINGS", "1");
    return command;
}

Failed wslFailure(const RemoteAddress& address, const QString& output) {
    const bool lacksVirtualisation = output.contains("HYPERV_NOT_INSTALLED") || output.contains("_REQUIRED") ||
                                     output.contains("0x80370102") || output.contains("0x8007019e");
    return fail("wsl-failed", Text::tr("%1 did not start.").arg(address.shown()),
                lacksVirtualisation ? Text::tr("Turn on virtualisation in the computer's firmware, run \"wsl --install "
                                               "--no-distribution\" as an administrator, and restart.")
                                    : Text::tr("Open it once from the Start menu, to see what it needs."),
                output);
}

} // namespace torchsetup
