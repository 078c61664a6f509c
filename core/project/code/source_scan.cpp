#include "project/code/source_scan.h"

#include "base/files.h"
#include "base/text.h"
#include "project/code/model_uses.h"
#include "project/code/used_names.h"
#include "project/code/windows_faults.h"
#include "project/read/manual_downloads.h"
#include "project/read/readme.h"

#include <QDateTime>
#include <QDir>

#include <ranges>

namespace torchsetup {
namespace {

// Each module once, with the surest of its imports.
std::vector<Import> mergedImports(const std::vector<Import>& all, const ProjectFacts& facts) {
    QMap<QString, Import> imports;
    for (const Import& found : all) {
        if (facts.standardModules.contains(found.module.section('.', 0, 0))) {
            continue;
        }
        Import& kept = imports.contains(found.module) ? imports[found.module] : *imports.insert(found.module, found);
        if (std::pair(found.when, !found.isAtTop) < std::pair(kept.when, !kept.isAtTop)) {
            kept = found;
        }
        kept.names << found.names;
        kept.names.removeDuplicates();
    }
    return {imports.begin(), imports.end()};
}

void findUses(const QString& file, const SourceFile& source, const ProjectFacts& facts, SourceScan& scan) {
    static const QRegularExpression command(R"(^[ \t]*[!%][ \t]*((?:python3? -m )?pip3? install .*))",
                                            QRegularExpression::MultilineOption);
    for (const auto& match : command.globalMatch(isNotebook(file) ? source.text : QString())) {
        scan.installCommands << match.captured(1);
    }
    for (const UseRule& rule : facts.uses) {
        if (source.text.contains(rule.pattern) && withoutComments(source.text).contains(rule.pattern)) {
            scan.uses.push_back({rule, file});
        }
    }
}

void findModelsAndData(const Reach& reach, const QString& part, CodeBase& code, SourceScan& scan) {
    QStringList commands;
    for (const EntryPoint& entry : scan.entryPoints) {
        commands << (entry.isChosen ? entry.command : QString());
    }
    const ModelFinder finder(code, reach.files.keys(), commands.join(' '));
    for (const QString& file : reach.files.keys()) {
        const auto& source = code.read(file);
        for (size_t index = 0; source && index < source->statements.size(); ++index) {
            if (reach.whenRuns(source->statements[index], file)) {
                std::ranges::copy(finder.usesIn(source->statements[index], file), std::back_inserter(scan.models));
            }
        }
    }
    if (const QString readme = code.isOneFile() ? QString() : readmeIn(code.pathOf(part)); !readme.isEmpty()) {
        scan.byHand = manualDownloadsIn(readText(readme, mebibyte).value_or(QString()),
                                        pathIn(part, QFileInfo(readme).fileName()), code.facts().models);
    }
}

// As typed from the project's folder or from the current one, and in any case, as Windows allows.
QString pathOfTyped(const QString& entry, const CodeBase& code) {
    const QDir root(code.folder());
    const QString inside = pathIn({}, QString(entry.trimmed()).replace('\\', '/').remove('"'));
    for (const QString& path : {inside, root.relativeFilePath(tidyPath(entry))}) {
        const auto same = std::ranges::find_if(
            code.files(), [&](const QString& file) { return file.compare(path, Qt::CaseInsensitive) == 0; });
        if (!code.has(path) && same != code.files().end()) {
            return *same;
        }
        if (QDir::isRelativePath(path) && root.exists(path)) {
            return path;
        }
    }
    return inside;
}

// Editing a few files does not make an old project a new one, so the newest quarter does not count.
QDate dateOfFiles(const CodeBase& code) {
    constexpr qsizetype mostFiles = 2000;
    std::vector<QDate> dates;
    for (const QString& file : code.files().mid(0, mostFiles)) {
        dates.push_back(QFileInfo(code.pathOf(file)).lastModified().date());
    }
    std::ranges::sort(dates, std::greater());
    return dates.empty() ? QDate() : dates[(dates.size() + 1) / 4];
}

} // namespace

SourceScanner::SourceScanner(const QString& root, const ProjectFacts& facts) : code_(root, facts) {}

const FoundEntries& SourceScanner::found() {
    if (!found_) {
        found_ = findEntryPoints(code_, part_);
    }
    return *found_;
}

QStringList SourceScanner::entryFiles() {
    QStringList files;
    std::ranges::transform(found().all, std::back_inserter(files), &EntryPoint::file);
    return files;
}

bool SourceScanner::choose(const QString& entry) {
    const QDir root(code_.folder());
    const QString path = pathOfTyped(entry, code_);
    std::vector<EntryPoint> named;
    if (!path.startsWith("..") && QDir::isRelativePath(path) && QFileInfo(root, path).isDir()) {
        part_ = path;
        found_.reset();
        return !found().all.empty();
    }
    if (code_.has(path) && isPython(path)) {
        named = {plainEntryFor(path)};
    } else if (path.endsWith(".sh")) {
        named = entriesOfShellScript(code_, path);
    } else {
        std::ranges::copy_if(found().all, std::back_inserter(named),
                             [&](const EntryPoint& each) { return each.command == entry.trimmed(); });
    }
    if (!named.empty() && chosen_.empty()) {
        part_ = subProjectOf(code_, named.front().file);
        found_.reset();
    }
    for (const EntryPoint& each : named) {
        const auto known = std::ranges::find(found().all, each.file, &EntryPoint::file);
        if (std::ranges::count(chosen_, each.file, &EntryPoint::file) == 0) {
            chosen_.push_back(known != found().all.end() && each.from == each.file ? *known : each);
        }
    }
    return !named.empty();
}

Result<> SourceScanner::checkChoiceIsClear() {
    const auto entries = chosen_.empty() && part_.isEmpty() ? entriesOfSubProjects(code_) : std::vector<EntryPoint>();
    if (entries.empty()) {
        return {};
    }
    Failed failure =
        cannotBeMet("choose-sub-project",
                    Text::tr("This folder holds %1 projects, each with its own packages. Which one do you want to run?")
                        .arg(entries.size()),
                    {});
    for (const EntryPoint& entry : entries) {
        failure.value().suggestions.push_back({entry.file, "entry", entry.file});
    }
    return failure;
}

QString SourceScanner::subProject() {
    QString part = part_;
    if (chosen_.empty() && !found().all.empty()) {
        part = subProjectOf(code_, found().all.front().file);
    }
    return part.isEmpty() || subProjectOf(code_, part + '/') != part ? QString() : code_.pathOf(part);
}

void SourceScanner::chooseByDefault(const std::function<bool(const Import&)>& isAvailable) {
    const ProjectFacts& facts = code_.facts();
    for (const EntryPoint& entry : found().all | std::views::take(found().suggested)) {
        if (chosen_.empty()) {
            chosen_.push_back(entry);
            continue;
        }
        if (entry.file.contains(facts.sideScripts) ||
            subProjectOf(code_, entry.file) != subProjectOf(code_, chosen_.front().file)) {
            continue;
        }
        const auto imports = mergedImports(reachOf({entry.file}, code_).imports, facts);
        if (std::ranges::all_of(imports,
                                [&](const Import& each) { return each.when != When::Always || isAvailable(each); })) {
            chosen_.push_back(entry);
        }
    }
}

// A project with no script is a library, of which the user may run any part.
QStringList SourceScanner::startingFiles(const QStringList& chosen) const {
    if (!chosen.isEmpty()) {
        return chosen;
    }
    QStringList all = code_.files();
    all.removeIf([](const QString& file) { return !isPython(file) || file.section('/', -1) == "setup.py"; });
    QStringList main = all;
    main.removeIf([&](const QString& file) { return file.contains(code_.facts().sideFolders); });
    return main.isEmpty() ? all : main;
}

void SourceScanner::addSideImports(const QStringList& reached, SourceScan& scan) const {
    constexpr qsizetype mostFiles = 3000;
    const QSet<QString> skipped(reached.begin(), reached.end());
    std::vector<Import> imports;
    for (const QString& file : code_.files().mid(0, mostFiles)) {
        if (isPython(file) && !skipped.contains(file) && !file.contains(code_.facts().sideFolders) &&
            (part_.isEmpty() || file.startsWith(part_ + '/'))) {
            std::ranges::copy(importsOfFile(file, code_), std::back_inserter(imports));
        }
    }
    scan.sideImports = mergedImports(imports, code_.facts());
}

SourceScan SourceScanner::scan(const std::function<bool(const Import&)>& isAvailable) {
    const ProjectFacts& facts = code_.facts();
    const bool isByDefault = chosen_.empty();
    if (isByDefault) {
        chooseByDefault(isAvailable);
    }
    SourceScan scan{.unread = code_.unlisted(),
                    .entryPoints = chosen_,
                    .lfsPointers = code_.lfsPointers(),
                    .lastChange = dateOfFiles(code_)};
    for (EntryPoint& entry : scan.entryPoints) {
        entry.isChosen = true;
    }
    QStringList start = startingFiles(scan.chosenFiles());
    // A package is there to be imported, whichever scripts come with it.
    if (isByDefault && (code_.has("setup.py") || QFile::exists(code_.pathOf("pyproject.toml")))) {
        static const QRegularExpression topPackage(
            R"(\A(src/)?(?!tests?/|docs?/|examples?/|tools/|scripts/)\w+/__init__\.py\z)");
        start << code_.files().filter(topPackage);
    }
    std::ranges::copy_if(found().all, std::back_inserter(scan.entryPoints), [&](const EntryPoint& each) {
        return std::ranges::count(chosen_, each.file, &EntryPoint::file) == 0;
    });
    const Reach reach = reachOf(start, code_);
    scan.imports = mergedImports(reach.imports, facts);
    scan.unread += reach.unread;
    // pyximport compiles a module when it is imported.
    if (std::ranges::count(reach.imports, "pyximport", &Import::module) == 0) {
        scan.cythonModules = reach.cythonModules;
    }
    scan.windowsFaults = findWindowsFaults(reach, scan.entryPoints, code_);
    for (const QString& file : reach.files.keys()) {
        findVersionNeeds(file, reach, code_, scan);
        if (const auto& source = code_.read(file); source && reach.files.value(file).when <= When::Likely) {
            findUses(file, *source, facts, scan);
        }
    }
    for (const QString& file : code_.files()) {
        if (!isPython(file) && !file.contains(facts.sideFolders) && (part_.isEmpty() || file.startsWith(part_ + '/'))) {
            findBreaksInText(file, code_.peek(file).value_or(SourceFile()).text, facts, scan);
        }
    }
    findModelsAndData(reach, part_, code_, scan);
    addSideImports(reach.files.keys(), scan);
    return scan;
}

SourceScan scanSource(const QString& root, const ProjectFacts& facts) {
    return SourceScanner(root, facts).scan([](const Import&) { return true; });
}

} // namespace torchsetup
