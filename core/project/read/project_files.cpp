#include "project/read/project_files.h"

#include "base/text.h"
#include "project/known_breaks.h"
#include "project/read/environment_yml.h"
#include "project/read/listing_text.h"
#include "project/read/pyproject.h"
#include "project/read/requirements_txt.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

Result<> addEntriesOf(Project& project, const PackageFacts& facts, const QString& path) {
    // Notepad adds .txt unasked.
    const QString name = QFileInfo(path).fileName().toLower().remove(".txt");
    if (name.endsWith(".yml") || name.endsWith(".yaml")) {
        return projectText(path).and_then(
            [&](const QString& text) { return addCondaEnvironment(project, facts, path, text); });
    }
    if (name.endsWith(".toml")) {
        return projectText(path).and_then([&](const QString& text) -> Result<> {
            const auto bad = addPyproject(project, facts, text);
            return bad ? unreadableEntry(path, bad->line, bad->text) : Result<>();
        });
    }
    return RequirementsReader(project, facts).addFile(path);
}

Result<> addListing(Project& project, const PackageFacts& facts, const QString& path) {
    return addEntriesOf(project, facts, path).map([&] {
        if (project.requirements.empty()) {
            project.notes.push_back(
                {"no-packages", Note::Level::Warning, Text::tr("%1 lists no packages.").arg(nativePath(path))});
        }
    });
}

// What lies beside a file there is not its project.
bool isCatchAll(const QDir& folder) {
    using enum QStandardPaths::StandardLocation;
    const auto isThat = [&](auto place) { return folder == QDir(QStandardPaths::writableLocation(place)); };
    return folder.isRoot() ||
           std::ranges::any_of(
               std::array{HomeLocation, DesktopLocation, DocumentsLocation, DownloadLocation, TempLocation}, isThat);
}

} // namespace

Result<> addProjectFiles(Project& project, const PackageFacts& facts, const QString& path) {
    if (const QFileInfo file(path); !file.isDir()) {
        return addListing(project, facts, path).map([&] {
            if (!isCatchAll(file.dir())) {
                project.breaks = findKnownBreaks(file.path(), facts);
            }
        });
    }
    project.breaks = findKnownBreaks(path, facts);
    // environment.yml first, since it names the Python and usually includes the other.
    for (const QString pattern : {"environment.y*ml", "requirements.txt*", "pyproject.toml", "requirement*.txt"}) {
        if (const QFileInfoList found = QDir(path).entryInfoList({pattern}, QDir::Files); !found.isEmpty()) {
            project.notes.push_back(
                {"project-file", Note::Level::Info,
                 Text::tr("The project's packages are read from %1.").arg(found.first().fileName())});
            return addListing(project, facts, found.first().filePath());
        }
    }
    project.notes.push_back({"no-project-file", Note::Level::Warning,
                             Text::tr("%1 has no requirements.txt, environment.yml or pyproject.toml, so the packages "
                                      "that it needs are not known.")
                                 .arg(nativePath(path))});
    return {};
}

} // namespace torchsetup
