#include "project/read/package_source.h"

#include "base/credentials.h"

#include <QDir>

namespace torchsetup {

QString addressOfSource(TomlView source) {
    static const QRegularExpression shortForm(R"(\A([\w.-]+@[\w.-]+):)");
    const QString subfolder = source["subdirectory"] ? "#subdirectory=" + tomlText(source["subdirectory"]) : QString();
    if (!source["git"] && tomlText(source["type"]) != "git") {
        return tomlText(source["url"]) + subfolder;
    }
    QString address = tomlText(source["git"] ? source["git"] : source["url"]).replace(shortForm, R"(ssh://\1/)");
    address.prepend(address.startsWith("git+") ? "" : "git+");
    for (const char* key : {"resolved_reference", "commit-id", "rev", "tag", "branch"}) {
        if (source[key]) {
            return address + '@' + tomlText(source[key]) + subfolder;
        }
    }
    return address + subfolder;
}

QString pathOfSource(TomlView path) {
    return QDir(".").filePath(tomlText(path));
}

} // namespace torchsetup
