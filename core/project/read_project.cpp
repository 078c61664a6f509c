#include "project/read_project.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "packaging/wheel_name.h"
#include "project/read/lock_files.h"
#include "project/read/pasted_command.h"
#include "project/read/project_files.h"
#include "project/source_scan.h"

#include "project/companion_fit.h"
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

void addScan(Project& project, const QString& path, const Context& context) {
    const QString root = sourceRootOf(path);
    const SourceScan scan = scanSource(root, context.catalog.projects);
    SourceScan& all = project.source;
    all.breaks.insert(all.breaks.end(), scan.breaks.begin(), scan.breaks.end());
    all.imports.insert(all.imports.end(), scan.imports.begin(), scan.imports.end());
    all.unread += scan.unread;
    all.installCommands += scan.installCommands;
    all.uses.insert(all.uses.end(), scan.uses.begin(), scan.uses.end());
    const QDate committed =
        std::ranges::any_of(scan.breaks, &KnownBreak::isAvoided) ? lastCommitDate(root, context.task) : QDate();
    all.lastChange = std::max(all.lastChange, committed.isValid() ? committed : scan.lastChange);
}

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

void guessFromImports(Project& project, const Catalog& catalog) {
    QSet<QString> listed = project.names();
    for (const Import& import : project.source.imports) {
        const QString package = catalog.projects.packagesOf(import.module).value(0);
        if (import.when == Import::When::Always && !package.isEmpty() &&
            !isProvidedBy(listed, import.module, catalog.projects)) {
            listed << package;
            project.requirements.push_back({.name = package});
            project.guesses.insert(package, import.place);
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
}

// torch and NumPy are left to ProjectFit, which also chooses the Python for them.
void avoidBreaks(Project& project) {
    QSet<QString> seen{"torch", "numpy"};
    for (const KnownBreak& known : project.source.breaks) {
        if (seen.contains(known.package) || seen.contains(known.package + known.from.text())) {
            continue;
        }
        seen << known.package + known.from.text();
        const Specifier older = Specifier::below(known.from);
        if (project.rangeOf(known.package).overlaps(older)) {
            project.constraints.push_back({.name = known.package, .range = older});
        }
    }
}

void addUndeclaredLimits(Project& project, const ProjectFacts& facts) {
    const QSet<QString> listed = project.names();
    for (const UndeclaredLimit& limit : facts.limits) {
        const QString& name = limit.when.name;
        if (!listed.contains(name) || !torchPackages().contains(limit.needs.name)) {
            continue;
        }
        // Where an older version escapes the limit, the card and the other pins decide between the two.
        const Specifier range = project.rangeOf(name);
        if (limit.concernsNewestIn(range) && !(limit.escape() && range.overlaps(*limit.escape()))) {
            project.wantsOfTorch.push_back(limit.needs);
        }
    }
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

bool isProvidedBy(const QSet<QString>& packages, const QString& module, const ProjectFacts& facts) {
    QStringList providers = facts.packagesOf(module);
    providers << (providers.isEmpty() ? QStringList{normalisedProject(module.section('.', 0, 0))} : QStringList());
    return std::ranges::any_of(providers, [&](const QString& name) { return packages.contains(name); });
}

Result<Project> readProject(const WorkloadRequest& workload, Os os, const Context& context) {
    TRY(parseDate(workload.asOf));
    const auto trust = readTrust(workload, context.catalog.companions);
    TRY(trust);
    Project project;
    const QStringList turnedDown = typedNames(workload.without);
    const QStringList extras = typedNames(workload.extras);
    ReadContext reading{context.catalog, os};
    QSet<QString> scanned;
    for (const QString& typed : workload.projects) {
        const QString path = innerFolderOf(tidyPath(typed));
        TRY(addProjectFiles(project, reading, path, extras));
        if (!scanned.contains(sourceRootOf(path))) {
            scanned << sourceRootOf(path);
            addScan(project, path, context);
        }
    }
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
    TRY(checkExtras(project, extras));
    const bool isLocked = std::ranges::any_of(project.filesRead, isLockFile);
    applyConstraints(project, isLocked);
    const QSet<QString> declared = project.names();
    TRY(addTyped(project, reading, workload));
    const QSet<QString> typed = project.names() - declared;
    TRY(addFolderPackages(project, reading));
    addPinsOfNotebooks(project, reading);
    guessFromImports(project, context.catalog);
    std::erase_if(project.requirements, [&](const Requirement& each) {
        const QString name = each.name.isEmpty() ? each.url : each.name;
        return project.guesses.contains(name) && turnedDown.contains(name);
    });
    dropNamesakes(project);
    leaveOutForeignCompanions(project, project.names() - typed, *trust, os, context.catalog);
    avoidBreaks(project);
    applyConstraints(project, false);
    addUndeclaredLimits(project, context.catalog.projects);
    for (QStringList* list : {&project.rules.extraIndexes, &project.rules.pages, &project.leftOut, &project.unheeded,
                              &project.programs, &project.filesRead, &project.extrasOffered}) {
        list->removeDuplicates();
    }
    for (QString& file : project.filesRead) {
        file = QDir(reading.folder).relativeFilePath(file);
    }
    project.filesRead.removeDuplicates();
    return project;
}

} // namespace torchsetup
