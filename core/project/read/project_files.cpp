#include "project/read/project_files.h"

#include "base/text.h"
#include "base/try.h"
#include "project/export_heading.h"
#include "project/read/environment_yml.h"
#include "project/read/folder_package.h"
#include "project/read/listing_text.h"
#include "project/read/lock_files.h"
#include "project/read/pyproject.h"
#include "project/read/readme.h"
#include "project/read/requirements_txt.h"
#include "system/file_tree.h"

#include <QDir>
#include <QStandardPaths>

namespace torchsetup {
namespace {

// The first that a pattern matches, whatever its case. Notepad adds .txt unasked.
QString firstFileIn(const QString& folder, const QStringList& patterns) {
    for (const QString& pattern : patterns) {
        const QDir place(folder + '/' + pattern.left(pattern.indexOf('/') + 1));
        const QString name = pattern.section('/', -1);
        if (const QFileInfoList found = place.entryInfoList({name, name + ".txt"}, QDir::Files); !found.isEmpty()) {
            return QDir::cleanPath(found.first().filePath());
        }
    }
    return {};
}

// requirements-dev.txt and requirements/dev.txt, by "dev".
QMap<QString, QString> sideFilesIn(const QString& folder) {
    static const QRegularExpression commonPart(R"([-_.]?requirements?[-_.]?)",
                                               QRegularExpression::CaseInsensitiveOption);
    QMap<QString, QString> files;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*requirement*.txt"}, QDir::Files) +
                                     QDir(folder + "/requirements").entryInfoList({"*.txt"}, QDir::Files)) {
        files.insert(normalisedProject(file.completeBaseName().remove(commonPart)), file.filePath());
    }
    files.remove({});
    return files;
}

Result<> addListing(Project& project, const ReadContext& reading, const QString& path) {
    const QString name = QFileInfo(path).fileName().toLower().remove(".txt");
    Project listed;
    readExportHeading(listed, path);
    if (isLockFile(path)) {
        TRY(addLockFile(listed, reading, path));
    } else if (name.endsWith(".yml") || name.endsWith(".yaml")) {
        TRY(addCondaEnvironment(listed, reading, path));
    } else if (name.endsWith(".toml")) {
        FolderPackage unused;
        TRY(addPyproject(listed, reading, path, unused));
    } else if (name.startsWith("readme")) {
        listed = readReadme(reading, path);
    } else {
        TRY(RequirementsReader(listed, reading).addFile(path));
    }
    project.addLessTrusted(listed);
    return {};
}

Result<> addOwnPackage(Project& project, const ReadContext& reading, const QStringList& extras) {
    FolderPackage own{.folder = QFileInfo(reading.folder).canonicalFilePath(), .extras = extras, .isEditable = true};
    Project described;
    const auto isPackage = addPackageFiles(described, reading, own);
    TRY(isPackage);
    project.addLessTrusted(described);
    project.extrasOffered << described.extrasOffered;
    if (*isPackage) {
        project.folders.push_back(own);
    }
    return {};
}

Result<> addRequirementsFiles(Project& project, const ReadContext& reading, const QStringList& extras) {
    auto sideFiles = sideFilesIn(reading.folder);
    QString main = firstFileIn(reading.folder, {"requirements.txt", "requirement.txt", "requirements/requirements.txt",
                                                "requirements/runtime.txt", "requirements/base.txt",
                                                "requirements/main.txt", "requirements.in"});
    if (main.isEmpty() && sideFiles.size() == 1 && project.requirements.empty() &&
        firstFileIn(reading.folder, {"pyproject.toml", "setup.py"}).isEmpty()) {
        main = sideFiles.first();
    }
    if (!main.isEmpty()) {
        TRY(addListing(project, reading, main));
    }
    for (const auto& [name, path] : sideFiles.asKeyValueRange()) {
        if (extras.contains(name)) {
            TRY(addListing(project, reading, path));
        }
        if (extras.contains(name) || !project.filesRead.contains(path)) {
            project.extrasOffered << name;
        }
    }
    return {};
}

// The lock has the last word on the packages that it holds.
Result<> addListingBesideLock(Project& project, const ReadContext& reading) {
    const QString path = firstFileIn(reading.folder, {"requirements.txt"});
    if (path.isEmpty()) {
        return {};
    }
    Project listed;
    TRY(addListing(listed, reading, path));
    std::erase_if(listed.requirements, [&](const Requirement& each) {
        const Specifier locked = project.rangeOf(each.name);
        if (!locked.overlaps(each.range)) {
            listed.unheeded << each.text();
        }
        return !locked.isAny();
    });
    listed.rules.hashes.removeIf([&](const auto& entry) { return project.rules.hashes.contains(entry.key()); });
    project.addLessTrusted(listed);
    return {};
}

// The only list of a project is read wherever it lies. Further ones may be of other programs, and are named.
Result<> addListingsOneFolderDown(Project& project, const ReadContext& reading) {
    QStringList unread;
    for (const QFileInfo& folder : QDir(reading.folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QString path = firstFileIn(folder.filePath(), {"requirements.txt"});
        const bool isOfPackage =
            std::ranges::count(project.folders, folder.canonicalFilePath(), &FolderPackage::folder) > 0;
        if (!path.isEmpty() && !project.filesRead.contains(path) && !isOfPackage &&
            folder.fileName() != "requirements" &&
            !QString(folder.fileName() + "/requirements.txt").contains(reading.catalog.projects.sideFolders)) {
            unread << path;
        }
    }
    if (unread.size() == 1 && project.filesRead.isEmpty()) {
        return addListing(project, {reading.catalog, reading.os, parentOf(unread.first())}, unread.first());
    }
    for (const QString& path : std::as_const(unread)) {
        project.unheeded << QDir(reading.folder).relativeFilePath(path);
    }
    return {};
}

Result<> addWholeFolder(Project& project, const ReadContext& reading, QString lock, const QStringList& extras) {
    lock = lock.isEmpty() ? firstFileIn(reading.folder, {"pylock.toml", "uv.lock", "poetry.lock"}) : lock;
    for (const QString& path :
         {lock, firstFileIn(reading.folder, {"environment.y*ml", "env.y*ml", "conda*env*.y*ml"})}) {
        if (!path.isEmpty()) {
            TRY(addListing(project, reading, path));
        }
    }
    if (lock.isEmpty()) {
        TRY(addRequirementsFiles(project, reading, extras));
    }
    TRY(addOwnPackage(project, reading, extras));
    if (!lock.isEmpty() && project.requirements.empty() && firstFileIn(reading.folder, {"pyproject.toml"}).isEmpty()) {
        project.requirements = project.constraints;
    }
    if (!lock.isEmpty()) {
        TRY(addListingBesideLock(project, reading));
    }
    TRY(addListingsOneFolderDown(project, reading));
    const Project readme = readReadme(reading, readmeIn(reading.folder));
    if (project.requirements.empty()) {
        project.addLessTrusted(readme);
    } else if (project.python.isAny() && !readme.python.isAny()) {
        project.addLessTrusted(
            {.python = readme.python, .filesRead = readme.filesRead.mid(readme.filesRead.size() - 1)});
    }
    return {};
}

FailedPackage notAPackage(const FolderPackage& package) {
    const QString reason = QDir(package.folder).isEmpty() ? Text::tr("That folder is empty.")
                                                          : Text::tr("That folder has no setup.py or pyproject.toml.");
    return {package.label, reason};
}

} // namespace

QString innerFolderOf(const QString& path) {
    QFileInfoList entries = QDir(path).entryInfoList(QDir::Dirs | QDir::Files | QDir::NoDotAndDotDot);
    entries.removeIf(
        [](const QFileInfo& each) { return each.fileName() == "__MACOSX" || each.fileName().startsWith('.'); });
    const bool isWrapper =
        entries.size() == 1 && isFolder(entries.first()) && !QFile::exists(entries.first().filePath() + "/__init__.py");
    return isWrapper ? innerFolderOf(entries.first().filePath()) : path;
}

QString sourceRootOf(const QString& path) {
    using enum QStandardPaths::StandardLocation;
    const QFileInfo given(path);
    const auto isThat = [&](auto place) { return given.dir() == QDir(QStandardPaths::writableLocation(place)); };
    if (given.isDir()) {
        return path;
    }
    const bool isCatchAll =
        given.dir().isRoot() ||
        std::ranges::any_of(
            std::array{HomeLocation, DesktopLocation, DocumentsLocation, DownloadLocation, TempLocation}, isThat);
    return isCatchAll ? path : given.path();
}

Result<> addProjectFiles(Project& project, const ReadContext& reading, const QString& path, const QStringList& extras) {
    static const QStringList packageFiles{"pyproject.toml", "setup.py", "setup.cfg"};
    const QFileInfo given(path);
    const ReadContext inside{reading.catalog, reading.os, given.isDir() ? path : given.path()};
    Project own;
    if (given.isDir() || (isLockFile(path) && !path.endsWith(".toml"))) {
        TRY(addWholeFolder(own, inside, given.isDir() ? QString() : path, extras));
    } else if (given.exists() && packageFiles.contains(given.fileName().toLower())) {
        TRY(addOwnPackage(own, inside, extras));
    } else if (!given.exists() || (given.suffix().toLower() != "py" && given.suffix().toLower() != "ipynb")) {
        TRY(addListing(own, inside, path));
        if (own.names().isEmpty() && own.folders.empty()) {
            own.notes.push_back(
                {"no-packages", Note::Level::Warning, Text::tr("%1 lists no packages.").arg(nativePath(path))});
        }
    }
    // What the user names side by side is trusted alike, so a conflict between them is reported and not settled.
    std::ranges::move(std::exchange(own.requirements, {}), std::back_inserter(project.requirements));
    project.addLessTrusted(own);
    project.extrasOffered << own.extrasOffered;
    return {};
}

Result<> addFolderPackages(Project& project, const ReadContext& reading) {
    std::vector<FolderPackage> read;
    while (!project.folders.empty()) {
        for (FolderPackage package : std::exchange(project.folders, {})) {
            const auto earlier = std::ranges::find(read, package.folder, &FolderPackage::folder);
            if (earlier != read.end()) {
                if (QSet(earlier->extras.begin(), earlier->extras.end())
                        .contains(QSet(package.extras.begin(), package.extras.end()))) {
                    continue;
                }
                package.extras << earlier->extras;
                read.erase(earlier);
            }
            if (firstFileIn(package.folder, {"pyproject.toml", "setup.py"}).isEmpty()) {
                project.unavailable.push_back(notAPackage(package));
                continue;
            }
            Project described;
            TRY(addPackageFiles(described, reading, package));
            project.addLessTrusted(described);
            package.label = package.label == "." ? QString() : package.label;
            read.push_back(package);
        }
    }
    // The project itself may need the others when it is built.
    std::ranges::stable_partition(read, [](const FolderPackage& package) { return !package.label.isEmpty(); });
    project.folders = read;
    return {};
}

} // namespace torchsetup
