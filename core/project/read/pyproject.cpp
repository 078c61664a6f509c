#include "project/read/pyproject.h"

#include "base/text.h"
#include "base/try.h"
#include "project/read/listing_text.h"
#include "project/read/package_source.h"
#include "project/read/poetry.h"
#include "project/read/requirements_txt.h"

#include <QDir>

namespace torchsetup {
namespace {

QString workspaceMember(const QString& root, TomlView uv, const QString& name) {
    for (const QString& pattern : tomlTexts(uv["workspace"]["members"])) {
        const QFileInfo members(QDir(root).filePath(pattern));
        for (const QFileInfo& folder :
             members.dir().entryInfoList({members.fileName()}, QDir::Dirs | QDir::NoDotAndDotDot)) {
            const auto file = readToml(folder.filePath() + "/pyproject.toml", largestProjectFile);
            if (file && normalisedProject(tomlText(TomlView(*file)["project"]["name"])) == name) {
                return folder.filePath();
            }
        }
    }
    return {};
}

void keepNamedUvIndex(Project& project, const ReadContext& reading, const QString& package, TomlView uv,
                      const QString& name) {
    for (const TomlView index : tomlItems(uv["index"])) {
        if (tomlText(index["name"]) == name) {
            keepOwnIndex(project, reading, package, tomlText(index["url"]));
        }
    }
}

// Gives false when [tool.uv.sources] names no other place than an index for it.
bool addFromUvSource(Project& project, const ReadContext& reading, Requirement requirement, TomlView uv,
                     const QStringList& extras) {
    for (const auto& [name, sources] : tomlEntries(uv["sources"])) {
        for (const TomlView source :
             normalisedProject(name) == requirement.name ? tomlOneOrMore(sources) : std::vector<TomlView>()) {
            if (!Requirement{.marker = tomlText(source["marker"])}.appliesTo(reading.os) ||
                (source["extra"] && !extras.contains(normalisedProject(tomlText(source["extra"]))))) {
                continue;
            }
            if (source["index"]) {
                keepNamedUvIndex(project, reading, requirement.name, uv, tomlText(source["index"]));
                return false;
            }
            const QString path = source["workspace"] ? workspaceMember(reading.folder, uv, requirement.name)
                                                     : QDir(reading.folder).filePath(tomlText(source["path"]));
            if (path.isEmpty()) {
                project.unavailable.push_back({requirement.name, Text::tr("It is not in the project's workspace.")});
                return true;
            }
            const bool isRemote = source["git"] || source["url"];
            requirement.url =
                isRemote ? addressOfSource(source) : QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded);
            keepRequirement(project, reading, requirement,
                            source["editable"].value_or(static_cast<bool>(source["workspace"])));
            return true;
        }
    }
    return false;
}

void addUvSettings(Project& project, const ReadContext& reading, TomlView uv) {
    for (const TomlView index : tomlItems(uv["index"])) {
        if (index["default"].value_or(false)) {
            addIndex(project, reading, "--index-url", tomlText(index["url"]));
        } else if (!index["explicit"].value_or(false)) {
            addIndex(project, reading, "--extra-index-url", tomlText(index["url"]));
        }
    }
    for (const char* key : {"index-url", "extra-index-url", "find-links"}) {
        for (const TomlView address : tomlOneOrMore(uv[key])) {
            addIndex(project, reading, QString("--") + key, tomlText(address));
        }
    }
    for (const QString& text : tomlTexts(uv["constraint-dependencies"])) {
        if (const auto constraint = Requirement::parse(text)) {
            project.constraints.push_back(*constraint);
        }
    }
    project.unheeded << tomlTexts(uv["override-dependencies"]);
}

// Those of the extras and groups that are asked for, too. One extra may name others through the package's own name.
std::vector<TomlView> dependenciesIn(TomlView file, FolderPackage& package, Project& project) {
    std::vector<TomlView> entries = tomlItems(file["project"]["dependencies"]);
    QMap<QString, TomlView> optional;
    for (const TomlView table : {file["dependency-groups"], file["project"]["optional-dependencies"]}) {
        for (const auto& [name, list] : tomlEntries(table)) {
            optional.insert(normalisedProject(name), list);
        }
    }
    project.extrasOffered << optional.keys();
    for (qsizetype index = 0; index < package.extras.size(); ++index) {
        for (const TomlView entry : tomlItems(optional.take(normalisedProject(package.extras[index])))) {
            if (const auto own = Requirement::parse(tomlText(entry)); own && own->name == package.name) {
                package.extras << own->extraNames();
            } else if (entry.is_table()) {
                package.extras << tomlText(entry["include-group"]);
            } else {
                entries.push_back(entry);
            }
        }
    }
    return entries;
}

// setuptools refuses a folder with several packages, unless it is told which of them are meant.
bool leavesSetuptoolsGuessing(const TomlView& file, const QString& name, const QString& folder) {
    const QString backend = tomlText(file["build-system"]["build-backend"]);
    const TomlView settings = file["tool"]["setuptools"];
    const QString module = QString(name).replace('-', '_');
    const QDir top(folder);
    const QStringList folders = top.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    const auto holdsCode = [&](const QString& each) {
        return !QDir(top.filePath(each)).entryList({"*.py"}, QDir::Files).isEmpty();
    };
    return (backend.isEmpty() || backend.startsWith("setuptools")) && !settings["packages"] &&
           !settings["py-modules"] && !settings["package-dir"] &&
           top.entryList({"src", "setup.py", "setup.cfg", module, module + ".py"}).isEmpty() &&
           !file["project"]["scripts"] && std::ranges::count_if(folders, holdsCode) > 1;
}

} // namespace

Result<bool> addPyproject(Project& project, const ReadContext& reading, const QString& path, FolderPackage& package) {
    const auto table = readToml(path, largestProjectFile);
    TRY(table);
    const TomlView file(*table);
    const TomlView uv = file["tool"]["uv"];
    const TomlView poetry = file["tool"]["poetry"];
    if (const TomlView about = file["project"] ? file["project"] : poetry) {
        package.name = normalisedProject(tomlText(about["name"]));
        package.version = tomlText(about["version"]);
        project.filesRead << path;
    }
    project.python.narrow(Specifier::parse(tomlText(file["project"]["requires-python"])).value_or(Specifier()));
    addUvSettings(project, reading, uv);
    for (const TomlView entry : dependenciesIn(file, package, project)) {
        const auto requirement = Requirement::parse(normalisePunctuation(tomlText(entry)));
        if (!(requirement && addFromUvSource(project, reading, *requirement, uv, package.extras)) &&
            !addRequirement(project, reading, tomlText(entry))) {
            return unreadableEntry(path, tomlLine(entry), tomlText(entry));
        }
    }
    TRY(addPoetry(project, reading, path, poetry, package.extras));
    for (const TomlView list : tomlOneOrMore(file["tool"]["setuptools"]["dynamic"]["dependencies"]["file"])) {
        TRY(RequirementsReader(project, reading).addFile(QDir(reading.folder).filePath(tomlText(list))));
    }
    // An application often has this file only for its dependencies and its tools' settings.
    const bool isPackage = !package.name.isEmpty() && (file["build-system"] || file["project"]["scripts"]) &&
                           !leavesSetuptoolsGuessing(file, package.name, reading.folder);
    return uv["package"].value_or(poetry["package-mode"].value_or(isPackage));
}

} // namespace torchsetup
