#include "project/read/lock_files.h"

#include "base/try.h"
#include "packaging/wheel_name.h"
#include "project/read/listing_text.h"
#include "project/read/package_source.h"
#include "project/read/poetry.h"

#include <QDir>
#include <QUrlQuery>

namespace torchsetup {
namespace {

// uv writes REPOSITORY?rev=...&subdirectory=...#COMMIT.
QString uvGitAddress(const QUrl& locked) {
    const QString subfolder = QUrlQuery(locked).queryItemValue("subdirectory", QUrl::FullyDecoded);
    return "git+" + locked.toString(QUrl::RemoveQuery | QUrl::RemoveFragment) + '@' + locked.fragment() +
           (subfolder.isEmpty() ? QString() : "#subdirectory=" + subfolder);
}

// Empty for a package from an index.
QString lockedAddress(TomlView entry, const QString& folder) {
    const TomlView source = entry["source"];
    const QString kind = tomlText(source["type"]);
    for (const TomlView path :
         {entry["directory"]["path"], entry["archive"]["path"], source["editable"], source["directory"], source["path"],
          source["virtual"], kind == "directory" || kind == "file" ? source["url"] : TomlView()}) {
        if (path) {
            return QUrl::fromLocalFile(QDir::cleanPath(QDir(folder).filePath(tomlText(path))))
                .toString(QUrl::FullyEncoded);
        }
    }
    if (source["git"]) {
        return uvGitAddress(QUrl(tomlText(source["git"])));
    }
    if (kind == "legacy") {
        return {};
    }
    return addressOfSource(source ? source : entry[entry["vcs"] ? "vcs" : "archive"]);
}

QString lockedMarker(TomlView entry) {
    if (const QStringList forks = tomlTexts(entry["resolution-markers"]); !forks.isEmpty()) {
        return '(' + forks.join(") or (") + ')';
    }
    return tomlText(entry["marker"]) + tomlText(entry["markers"]) + tomlText(entry["markers"]["main"]);
}

// pylock.toml and uv.lock name each file by its address, and poetry.lock by its name.
void keepLockedFiles(InstallRules& rules, const QString& name, TomlView entry, const QString& folder) {
    std::vector<TomlView> files = tomlItems(entry[entry["files"] ? "files" : "wheels"]);
    for (const char* key : {"sdist", "archive"}) {
        if (entry[key]) {
            files.push_back(entry[key]);
        }
    }
    for (const TomlView file : files) {
        const QString sha256 = tomlText(file["hashes"]["sha256"]) + tomlText(file["hash"]).section("sha256:", 1);
        if (!sha256.isEmpty()) {
            rules.hashes[name] << sha256.toLower();
        }
        QUrl url(tomlText(file[file["url"] ? "url" : "file"]));
        if (file["path"]) {
            url = QUrl::fromLocalFile(QDir::cleanPath(QDir(folder).filePath(tomlText(file["path"]))));
        }
        if (const auto link = linkToPackage(url, sha256)) {
            rules.lockedFiles[name].push_back(*link);
        }
    }
}

} // namespace

bool isLockFile(const QString& path) {
    static const QRegularExpression name(R"(\A(pylock(\..+)?\.toml|uv\.lock|poetry\.lock)\z)");
    return QFileInfo(path).fileName().toLower().contains(name);
}

Result<> addLockFile(Project& project, const ReadContext& reading, const QString& path) {
    const auto table = readToml(path, largestLockFile);
    TRY(table);
    project.filesRead << path;
    const TomlView file(*table);
    const bool isPylock = static_cast<bool>(file["packages"]);
    project.python.narrow(
        Specifier::parse(tomlText(file["requires-python"]) + poetryRange(tomlText(file["metadata"]["python-versions"])))
            .value_or(Specifier()));
    const auto entries = tomlItems(file[isPylock ? "packages" : "package"]);
    QHash<QString, QSet<QString>> unmarkedVersions;
    for (const TomlView entry : entries) {
        if (lockedMarker(entry).isEmpty()) {
            unmarkedVersions[tomlText(entry["name"])] << publicVersion(tomlText(entry["version"]));
        }
    }
    for (const TomlView entry : entries) {
        auto locked = Requirement::parse(tomlText(entry["name"]));
        if (!locked) {
            return unreadableEntry(path, tomlLine(entry), tomlText(entry["name"]));
        }
        // A lock may hold torch for several kinds of GPU, and the card decides between them.
        const QString version = tomlText(entry["version"]);
        const bool isTorch = torchPackages().contains(locked->name);
        if (!version.isEmpty() && unmarkedVersions.value(tomlText(entry["name"])).size() <= 1) {
            locked->range = Specifier::parse("==" + (isTorch ? publicVersion(version) : version)).value_or(Specifier());
        }
        locked->marker = lockedMarker(entry);
        locked->url = isTorch ? QString() : lockedAddress(entry, QFileInfo(path).absolutePath());
        if (!locked->appliesTo(reading.os) || locked->name.contains(reading.catalog.packages.comesWithTorch)) {
            continue;
        }
        const TomlView source = entry["source"];
        const QString index = tomlText(entry["index"]) + tomlText(source["registry"]) + tomlText(source["url"]);
        if (locked->url.isEmpty() && index.contains("://") && !isTorchIndex(index)) {
            keepOwnIndex(project, reading, locked->name, index);
        }
        keepLockedFiles(project.rules, locked->name, entry, QFileInfo(path).absolutePath());
        if (isPylock) {
            keepRequirement(project, reading, *locked, entry["directory"]["editable"].value_or(false));
        }
        if (!locked->url.startsWith("file:")) {
            project.constraints.push_back(*locked);
        }
    }
    return {};
}

} // namespace torchsetup
