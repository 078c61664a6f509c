#include "remote/address.h"

#include "base/files.h"
#include "base/text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace torchsetup {

QString RemoteAddress::shown() const {
    if (isWsl()) {
        return name + " (WSL)";
    }
    return port == 0 ? name : name + ':' + QString::number(port);
}

Result<RemoteAddress> parseSshAddress(const QString& typed, const QString& configFile) {
    // ssh hands the name to the shell of a ProxyCommand, so it may have nothing that a shell reads.
    static const QRegularExpression form(
        R"(\A(?:ssh\s+|ssh://)?(?:-p\s*(?<port>\d+)\s+)?(?<user>\w[\w.@-]*@)?(?|(\w[\w.-]*)|\[([\da-f:.]+)\]|([\da-f]*:[\da-f]*:[\da-f:.]+))(?:(?::|\s+-p\s*)(?<later>\d+))?/?\z)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    constexpr int highestPort = 65535;
    const auto match = form.match(typed.normalized(QString::NormalizationForm_KC).trimmed());
    const QString port = match.captured("port").isEmpty() ? match.captured("later") : match.captured("port");
    if (!match.hasMatch() || (!port.isEmpty() && (port.toInt() < 1 || port.toInt() > highestPort))) {
        return wrongUsage(
            "bad-host", Text::tr("\"%1\" is not the name of a computer.").arg(typed),
            Text::tr("Write it as name@server, as name@server:2222, or as a name from your SSH settings."));
    }
    const QString file = configFile.trimmed().isEmpty() ? QString() : tidyPath(configFile);
    if (!file.isEmpty() && !QFileInfo(file).isFile()) {
        return wrongUsage("no-such-file", Text::tr("%1 is not on this computer.").arg(nativePath(file)), {});
    }
    return RemoteAddress{.name = match.captured("user") + match.captured(3), .port = port.toInt(), .configFile = file};
}

} // namespace torchsetup
