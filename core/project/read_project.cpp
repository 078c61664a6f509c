#include "project/read_project.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "packaging/wheel_name.h"
#include "project/code/source_scan.h"
#include "project/code_needs.h"
#include "project/project_date.h"
#include "project/read/lock_files.h"
#include "project/read/pasted_command.h"
#include "project/read/project_files.h"
#include "project/read/requirements_txt.h"

#include <QDir>

namespace torchsetup {
namespace {

Result<> checkExtras(const Project& project, const QStringList& extras) {
    // Only running a setup.py tells all of its extras.
    const bool mayHaveMore = project.extrasOffered.isEmpty() && !project.filesRead.filter("setup.py").isEmpty();
    for (const QString& extra : extras) {
        if (!project.extrasOffered.contains(extra) && !mayHaveMore) {
            return wrongUsage("no-such-extra", Text::tr("The project has no optional part \"%1\".").arg(extra),
                              project.extrasOffered.isEmpty()
                                  ? QString()
                                  : Text::tr("It has: %1").arg(project.extrasOffered.join(", ")));
        }
    }
    return {};
}

Result<> checkBuilders(const QStringList& named, const Companions& companions) {
    QStringList known;
    for (const Companion& companion : companions.all) {
        std::ranges::transform(companion.releases, std::back_inserter(known), &CompanionRelease::builder);
    }
    known.removeAll(QString());
    known.removeDuplicates();
    for (const QString& name : named) {
        if (std::ranges::count(known, name, normalisedProject) == 0) {
            return wrongUsage("no-such-builder", Text::tr("\"%1\" is none of: %2").arg(name, known.join(", ")), {});
        }
    }
    return {};
}

// A companion goes by several names, such as mmcv and mmcv-full.
Result<QStringList> packagesOfCompanions(const QStringList& named, const Companions& companions) {
    QStringList packages;
    for (const QString& name : named) {
        const Companion* companion = companions.find(name);
        if (companion == nullptr) {
            return wrongUsage("no-such-prebuilt",
                              Text::tr("Torch Setup knows of no ready-built wheels of \"%1\".").arg(name),
                              Text::tr("Check the spelling. If you have such a wheel, give its file."));
        }
        std::ranges::transform(companion->releases, std::back_inserter(packages), &CompanionRelease::package);
    }
    return packages;
}

// A lock overrules what its pyproject.toml has said since.
void applyConstraints(Project& project, bool isLocked) {
    QHash<QString, Requirement> constraints;
    for (const Requirement& constraint : project.constraints) {
        if (constraint.marker.isEmpty()) {
            constraints[constraint.name].range.narrow(constraint.range);
            constraints[constraint.name].url = constraint.url;
        }
    }
    for (Requirement& requirement : project.requirements) {
        const Requirement constraint = constraints.value(requirement.name);
        if (isLocked && !constraint.range.pinned().isEmpty()) {
            requirement.range = {};
        }
        requirement.range.narrow(constraint.range);
        requirement.url = constraint.url.isEmpty() ? requirement.url : constraint.url;
    }
}

// Read apart, since only the packages that are imported are taken from there.
void addPackagesOfExtras(PackagesOfExtras& all, const Project& project, const ReadContext& reading,
                         const QString& path) {
    const QSet<QString> listed = project.names();
    for (const QString& extra : project.extrasOffered) {
        Project withExtra;
        // A part that cannot be read matters only to someone who asks for it.
        if (!addProjectFiles(withExtra, reading, path, {extra})) {
            continue;
        }
        for (const Requirement& each : withExtra.requirements) {
            if (!listed.contains(each.name) && each.url.isEmpty() && !all.contains(each.name)) {
                all.insert(each.name, {extra, each});
            }
        }
    }
}

// Reads the folders and files that the user has named.
class ProjectReader {
public:
    ProjectReader(Project& project, const WorkloadRequest& workload, const ReadContext& reading, const Task& task)
        : project_(project), reading_(reading), task_(task), extras_(typedNames(workload.extras)),
          entries_(workload.entries) {}

    Result<> read(const QStringList& typed) {
        std::vector<std::pair<QString, SourceScanner*>> paths;
        for (const QString& each : typed) {
            const QString path = innerFolderOf(tidyPath(each));
            const QString root = sourceRootOf(path);
            SourceScanner& scanner = scanners_.try_emplace(root, root, reading_.catalog.projects).first->second;
            if (isPython(path) && entries_.isEmpty()) {
                scanner.choose(path);
            }
            paths.emplace_back(path, &scanner);
        }
        TRY(chooseEntries());
        for (const auto& [path, scanner] : paths) {
            TRY(readLists(path, *scanner));
        }
        return {};
    }

    // Once all that the project lists is known.
    void scanCode() {
        const QSet<QString> listed = project_.names();
        for (auto& [root, scanner] : scanners_) {
            SourceScan scan = scanner.scan([&](const Import& import) {
                return isCheapToInstall(import, listed, packagesOfExtras, reading_.catalog.projects);
            });
            if (const QDate committed = dateOfLastCodeCommit(root, task_); committed.isValid()) {
                scan.lastChange = committed;
            }
            project_.source.add(scan);
        }
    }

    PackagesOfExtras packagesOfExtras;
    QStringList folders; // whose lists were read

private:
    Result<> chooseEntries() {
        for (const QString& entry : std::as_const(entries_)) {
            if (std::ranges::any_of(scanners_, [&](auto& each) { return each.second.choose(entry); })) {
                continue;
            }
            const QStringList known =
                scanners_.empty() ? QStringList() : scanners_.begin()->second.entryFiles().mid(0, 8);
            return wrongUsage("no-such-entry", Text::tr("The project has no script \"%1\".").arg(entry),
                              known.isEmpty() ? QString() : Text::tr("It has: %1").arg(known.join(", ")));
        }
        return {};
    }

    Result<> readLists(const QString& path, SourceScanner& scanner) {
        QString part;
        if (QFileInfo(path).isDir()) {
            TRY(scanner.checkChoiceIsClear());
            part = scanner.subProject();
        }
        if (part.isEmpty()) {
            return readListsAt(path, project_);
        }
        if (QDir(path)
                .entryList({"requirements.txt", "environment.y*ml", "pyproject.toml", "setup.py"}, QDir::Files)
                .isEmpty()) {
            return readListsAt(part, project_);
        }
        // Beside a list at the top, a folder's own counts only for a script that the user chose there, and not if the
        // top installs that folder as a package.
        Project top;
        TRY(readListsAt(path, top));
        if (!entries_.isEmpty() &&
            std::ranges::count(top.folders, QFileInfo(part).canonicalFilePath(), &FolderPackage::folder) == 0) {
            top.unheeded.removeIf([](const QString& entry) { return entry.endsWith("/requirements.txt"); });
            TRY(readListsAt(part, project_));
        }
        project_.addLessTrusted(top);
        project_.extrasOffered << top.extrasOffered;
        return {};
    }

    Result<> readListsAt(const QString& path, Project& project) {
        TRY(addProjectFiles(project, reading_, path, extras_));
        addPackagesOfExtras(packagesOfExtras, project, reading_, path);
        if (QFileInfo(path).isDir()) {
            folders << path;
        }
        return {};
    }

    Project& project_;
    const ReadContext& reading_;
    const Task& task_;
    QStringList extras_;
    QStringList entries_;
    std::map<QString, SourceScanner> scanners_; // by their roots
};

// A notebook's own "pip install" is often meant for Colab. Its pins hold where nothing else speaks of the package, and
// the others are named.
void addPinsOfNotebooks(Project& project, const ReadContext& reading) {
    for (const QString& command : std::as_const(project.source.installCommands)) {
        Project named;
        if (!addPastedCommands(named, {reading.catalog, reading.os}, command)) {
            project.unheeded << command;
            continue;
        }
        for (const Requirement& pin : named.requirements) {
            const bool isOpen = pin.url.isEmpty() && !torchPackages().contains(pin.name) &&
                                project.rangeOf(pin.name).overlaps(pin.range);
            if (!isOpen && (!pin.range.isAny() || !pin.url.isEmpty())) {
                project.unheeded << pin.text();
            } else if (!pin.range.isAny()) {
                project.constraints.push_back(pin);
            }
        }
    }
}

// The user has agreed to take these from the package index, and not from the project's address.
void takePublished(Project& project, const QStringList& names) {
    for (auto* list : {&project.requirements, &project.constraints}) {
        for (Requirement& each : *list) {
            if (names.contains(each.name)) {
                each.url.clear();
            }
        }
    }
}

// The project's own package, and one that it takes from an address, is never taken from an index.
void dropNamesakes(Project& project) {
    QSet<QString> elsewhere = Project{.folders = project.folders, .unavailable = project.unavailable}.names();
    for (const QString& name : std::as_const(elsewhere)) {
        project.guesses.remove(name);
    }
    for (const Requirement& requirement : project.requirements) {
        if (!requirement.url.isEmpty() && requirement.marker.isEmpty()) {
            elsewhere << requirement.name;
        }
    }
    std::erase_if(project.requirements,
                  [&](const Requirement& each) { return each.url.isEmpty() && elsewhere.contains(each.name); });
    // A README also tells those who have no copy of the project how to install it from its repository.
    std::erase_if(project.requirements, [&](const Requirement& each) {
        const QString repository =
            normalisedProject(QUrl(each.url).fileName().section('@', 0, 0).section(".git", 0, 0));
        const auto isIt = [&](const FolderPackage& own) { return own.label.isEmpty() && own.name == repository; };
        return each.name.isEmpty() && std::ranges::any_of(project.folders, isIt) &&
               project.guesses.remove(each.url) > 0;
    });
}

Result<> addTyped(Project& project, ReadContext reading, const WorkloadRequest& workload) {
    reading.isPasted = true;
    if (!workload.pastedCommand.isEmpty()) {
        TRY(addPastedCommands(project, reading, workload.pastedCommand));
    }
    for (const QString& name :
         workload.packages + (workload.starter ? reading.catalog.packages.starter : QStringList())) {
        TRY(addPackageNames(project, reading, name));
    }
    return {};
}

} // namespace

QStringList typedNames(const QStringList& typed) {
    static const QRegularExpression separator(R"([,\s]+)");
    QStringList names;
    for (const QString& name : normalisePunctuation(typed.join(' ')).split(separator, Qt::SkipEmptyParts)) {
        names << (name.contains("://") ? name : normalisedProject(name));
    }
    return names;
}

Result<CompanionFacts> readTrust(const WorkloadRequest& workload, const Companions& companions) {
    const QStringList builders = typedNames(workload.builders);
    TRY(checkBuilders(builders, companions));
    const auto prebuilt = packagesOfCompanions(typedNames(workload.prebuilt), companions);
    TRY(prebuilt);
    return CompanionFacts{builders, *prebuilt};
}

Result<Project> readProject(const WorkloadRequest& workload, Os os, const Context& context) {
    TRY(parseDate(workload.asOf));
    const auto trust = readTrust(workload, context.catalog.companions);
    TRY(trust);
    Project project;
    const QStringList turnedDown = typedNames(workload.without);
    ReadContext reading{context.catalog, os};
    ProjectReader reader(project, workload, reading, context.task);
    TRY(reader.read(workload.projects));
    reader.scanCode();
    for (const auto& [name, index] : workload.exportedIndexes.asKeyValueRange()) {
        keepOwnIndex(project, reading, name, index);
    }
    for (const QString& line : workload.exported) {
        project.isExport = true;
        TRY(RequirementsReader(project, reading).add(line, {}, 0));
    }
    if (!workload.projects.isEmpty()) {
        const QFileInfo first(innerFolderOf(tidyPath(workload.projects.first())));
        reading.folder = first.isDir() ? first.filePath() : first.path();
    }
    if (!workload.projects.isEmpty() && project.tellsNothing() && project.notes.empty() &&
        project.unavailable.empty()) {
        project.notes.push_back(
            {"no-project-file", Note::Level::Warning,
             Text::tr("The project lists no packages and imports none. Check that it is the right folder.")});
    }
    TRY(checkExtras(project, typedNames(workload.extras)));
    const bool isLocked = std::ranges::any_of(project.filesRead, isLockFile);
    applyConstraints(project, isLocked);
    const QSet<QString> declared = project.names();
    TRY(addTyped(project, reading, workload));
    const QSet<QString> typed = project.names() - declared;
    TRY(addFolderPackages(project, reading));
    addPinsOfNotebooks(project, reading);
    takePublished(project, typedNames(workload.published));
    guessFromImports(project, reader.packagesOfExtras, reader.folders, reading);
    std::erase_if(project.requirements, [&](const Requirement& each) {
        const QString name = each.name.isEmpty() ? each.url : each.name;
        return project.guesses.contains(name) && turnedDown.contains(name);
    });
    dropNamesakes(project);
    leaveOutForeignCompanions(project, project.names() - typed, *trust, os, context.catalog);
    applyConstraints(project, false);
    addVersionNeeds(project, reader.folders, reading);
    applyConstraints(project, false);
    for (QStringList* list : {&project.rules.extraIndexes, &project.rules.pages, &project.leftOut, &project.unheeded,
                              &project.programs, &project.extrasOffered}) {
        list->removeDuplicates();
    }
    for (QString& file : project.filesRead) {
        file = QDir(reading.folder).relativeFilePath(file);
    }
    project.filesRead.removeDuplicates();
    return project;
}

} // namespace torchsetup
