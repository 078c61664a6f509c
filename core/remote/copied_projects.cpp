#include "remote/copied_projects.h"

#include "base/document.h"
#include "environment/paths.h"
#include "system/file_tree.h"

#include <QCryptographicHash>
#include <QDir>

namespace torchsetup {
namespace {

QString recordsOfCopies() {
    return stateFolder() + "/copied-projects";
}

QString recordOfCopy(const QString& folder) {
    return recordsOfCopies() + '/' + QCryptographicHash::hash(folder.toUtf8(), QCryptographicHash::Sha1).toHex() +
           ".json";
}

std::optional<CopiedProject> readCopy(const QString& path) {
    return readRecordFile<CopiedProject>(path, [](const Json& json) {
        CopiedProject project{json.at("folder"), json.at("source")};
        for (const Json& file : json.at("files")) {
            project.changed.insert(file.at("path"), file.at("changed"));
        }
        return project;
    });
}

} // namespace

std::vector<CopiedProject> copiedProjects() {
    std::vector<CopiedProject> all;
    for (const QFileInfo& record : QDir(recordsOfCopies()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        if (const auto project = readCopy(record.filePath()); project && isThere(project->folder)) {
            all.push_back(*project);
        }
    }
    return all;
}

CopiedProject copiedProjectIn(const QString& folder) {
    return readCopy(recordOfCopy(folder)).value_or(CopiedProject{folder});
}

Result<> rememberCopiedProject(const CopiedProject& project) {
    Json files = Json::array();
    for (const auto& [path, changed] : project.changed.asKeyValueRange()) {
        files.push_back({{"path", path}, {"changed", changed}});
    }
    return writeFileAndFolders(
        recordOfCopy(project.folder),
        jsonBytes({{"format", 1}, {"folder", project.folder}, {"source", project.source}, {"files", files}}));
}

QString folderForCopy(const QString& source, const QString& name, const QStringList& taken) {
    for (const CopiedProject& project : copiedProjects()) {
        if (project.source == source) {
            return project.folder;
        }
    }
    const QString wanted = projectsFolder() + '/' + name;
    QString folder = wanted;
    for (int number = 2; isThere(folder) || taken.contains(folder); ++number) {
        folder = wanted + '-' + QString::number(number);
    }
    return folder;
}

} // namespace torchsetup
