#include "project/read/pylock.h"

#include "project/read/toml.h"

#include <QDir>

namespace torchsetup {
namespace {

LockedFile lockedFileOf(TomlView file, const QString& folder) {
    const QUrl url = file["url"] ? QUrl(tomlText(file["url"]))
                                 : QUrl::fromLocalFile(QDir::cleanPath(QDir(folder).filePath(tomlText(file["path"]))));
    return {url.adjusted(QUrl::RemoveFragment), tomlText(file["hashes"]["sha256"]), file["size"].value<qint64>()};
}

} // namespace

std::vector<LockedPackage> parsePylock(const QString& text, const QString& folder) {
    const toml::table table = parseToml(text);
    std::vector<LockedPackage> packages;
    for (const TomlView entry : tomlItems(TomlView(table)["packages"])) {
        LockedPackage package{tomlText(entry["name"]), tomlText(entry["version"])};
        for (const TomlView wheel : tomlItems(entry["wheels"])) {
            package.wheels.push_back(lockedFileOf(wheel, folder));
        }
        if (const LockedFile archive = lockedFileOf(entry["archive"], folder); archive.url.path().endsWith(".whl")) {
            package.wheels.push_back(archive);
        }
        package.source = lockedFileOf(entry[entry["sdist"] ? "sdist" : "archive"], folder);
        packages.push_back(package);
    }
    return packages;
}

} // namespace torchsetup
