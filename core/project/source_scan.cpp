#include "project/source_scan.h"

#include "base/files.h"
#include "project/python_source.h"
#include "system/process.h"

#include <QDateTime>
#include <QDirIterator>
#include <QStandardPaths>

namespace torchsetup {
namespace {

bool holdsOwnSource(const QFileInfo& folder) {
    // They mark a venv, a conda environment, a plain Python, an unpacked conda package, and our own cache.
    static const QStringList marks{"pyvenv.cfg", "conda-meta", "python.exe", "info/index.json",
                                   "torch-setup-files.txt"};
    const QDir inside(folder.filePath());
    return !folder.fileName().startsWith('.') && folder.fileName() != "site-packages" &&
           std::ranges::none_of(marks, [&](const QString& mark) { return inside.exists(mark); });
}

struct SourceFiles {
    QStringList files;    // relative to the project
    QStringList unlisted; // folders that the limits have cut off
};

// Folders beside code come first, so that a limit cuts off the depths of a data set and not the code.
SourceFiles sourceFilesIn(const QString& folder) {
    static const QRegularExpression source(R"(\.(py|ipynb|pyx|cu|cuh|cpp|h)\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    constexpr int mostEntries = 2'000'000;
    constexpr qsizetype mostFiles = 100'000;
    if (const QFileInfo alone(folder); alone.isFile()) {
        return {.files = QStringList{alone.fileName()}.filter(source)};
    }
    const QDir root(folder);
    SourceFiles found;
    int entries = 0;
    const auto isWithinLimits = [&] { return entries < mostEntries && found.files.size() < mostFiles; };
    QStringList besideCode{folder};
    QStringList others;
    while (!(besideCode.isEmpty() && others.isEmpty()) && isWithinLimits()) {
        const QString path = (besideCode.isEmpty() ? others : besideCode).takeFirst();
        const qsizetype filesBefore = found.files.size();
        QStringList subfolders;
        QDirIterator listing(path, QDir::AllDirs | QDir::Files | QDir::NoDotAndDotDot | QDir::NoSymLinks);
        for (; listing.hasNext() && isWithinLimits(); ++entries) {
            const QFileInfo entry = listing.nextFileInfo();
            if (entry.isDir() && holdsOwnSource(entry)) {
                subfolders << entry.filePath();
            } else if (entry.isFile() && entry.fileName().contains(source)) {
                found.files << root.relativeFilePath(entry.filePath());
            }
        }
        if (listing.hasNext()) {
            others.prepend(path);
        }
        (path == folder || found.files.size() > filesBefore ? besideCode : others) << subfolders;
    }
    for (const QString& path : besideCode + others) {
        found.unlisted << root.relativeFilePath(path) + '/';
    }
    found.files.sort();
    return found;
}

// The names that the project's own files can be imported by.
class OwnModules {
public:
    explicit OwnModules(const QStringList& files) {
        for (const QString& file : files) {
            for (QString path = file.section('.', 0, -2); !path.isEmpty(); path = path.section('/', 0, -2)) {
                paths_ << path;
                names_ << path.section('/', -1);
            }
        }
    }

    // One that lies elsewhere in the project counts too, unless a well-known package has that name.
    bool include(const QString& name, const QString& importer, bool isWellKnown) const {
        const QString beside = importer.left(importer.lastIndexOf('/') + 1) + name;
        const bool isBeside = paths_.contains(beside) && !paths_.contains(beside.chopped(name.size()) + "__init__");
        return isBeside || paths_.contains(name) || paths_.contains("src/" + name) ||
               (!isWellKnown && names_.contains(name));
    }

private:
    QSet<QString> paths_;
    QSet<QString> names_;
};

void findBreaks(const QString& file, const QString& code, const ProjectFacts& facts, SourceScan& scan) {
    for (const BreakRule& rule : facts.breaks) {
        const QRegularExpression unless(rule.unless);
        qsizetype line = 1;
        qsizetype counted = 0;
        for (const auto& match : rule.pattern.globalMatch(code)) {
            line += QStringView(code).sliced(counted, match.capturedStart() - counted).count('\n');
            counted = match.capturedStart();
            if (rule.unless.isEmpty() || !match.captured().contains(unless)) {
                scan.breaks.push_back(
                    {rule.cause, rule.package, rule.from, rule.isAvoided, file + ':' + QString::number(line)});
            }
        }
    }
}

// Each module once, with the surest of its imports.
void keepImport(QMap<QString, Import>& imports, const Import& found) {
    Import& kept = imports.contains(found.module) ? imports[found.module] : *imports.insert(found.module, found);
    if (found.when < kept.when) {
        kept = found;
    }
    kept.names << found.names;
    kept.names.removeDuplicates();
}

bool isNotebook(const QString& path) {
    return path.endsWith(".ipynb", Qt::CaseInsensitive);
}

// Nothing for a file that is too large, or cannot be read or understood.
std::optional<QString> codeOf(const QString& path) {
    constexpr qint64 largestCode = 16 * mebibyte;
    constexpr qint64 largestNotebook = 128 * mebibyte; // its pictures are inside
    const auto bytes = readFile(path, isNotebook(path) ? largestNotebook : largestCode);
    if (!bytes) {
        return std::nullopt;
    }
    auto code = isNotebook(path) ? codeOfNotebook(*bytes) : decodeText(*bytes);
    if (code) {
        // In GBK the second byte of a Chinese character can be a backslash, which would escape a closing quote.
        code->replace(QString(QChar::ReplacementCharacter) + '\\', "_").replace("\r\n", "\n").replace('\r', '\n');
    }
    return code;
}

void findInstallCommands(const QString& code, SourceScan& scan) {
    static const QRegularExpression command(R"(^[ \t]*[!%][ \t]*((?:python3? -m )?pip3? install .*))",
                                            QRegularExpression::MultilineOption);
    for (const auto& match : command.globalMatch(code)) {
        scan.installCommands << match.captured(1);
    }
}

} // namespace

SourceScan scanSource(const QString& root, const ProjectFacts& facts) {
    const QString folder = QFileInfo(root).isFile() ? QFileInfo(root).path() : root;
    const SourceFiles found = sourceFilesIn(root);
    const QStringList& all = found.files;
    const OwnModules own(all);
    QStringList files = all;
    files.removeIf([&](const QString& file) { return file.contains(facts.sideFolders); });
    SourceScan scan{.unread = found.unlisted};
    QMap<QString, Import> imports;
    for (const QString& file : files.isEmpty() ? all : files) {
        const auto text = codeOf(folder + '/' + file);
        if (!text) {
            scan.unread << file;
            continue;
        }
        const QString& code = *text;
        if (isNotebook(file)) {
            findInstallCommands(code, scan);
        }
        scan.lastChange = std::max(scan.lastChange, QFileInfo(folder + '/' + file).lastModified().date());
        if (!file.endsWith(".py", Qt::CaseInsensitive) && !isNotebook(file)) {
            findBreaks(file, code, facts, scan);
            continue;
        }
        findBreaks(file, withFullNames(withoutCommentsAndStrings(code)), facts, scan);
        for (const UseRule& rule : facts.uses) {
            if (code.contains(rule.pattern) && withoutComments(code).contains(rule.pattern)) {
                scan.uses.push_back({rule, file});
            }
        }
        for (Import import : file.endsWith("setup.py") ? std::vector<Import>() : importsIn(code)) {
            const QString top = import.module.section('.', 0, 0);
            if (!facts.standardModules.contains(top) &&
                !own.include(top, file, !facts.packagesOf(import.module).isEmpty())) {
                import.place.prepend(file + ':');
                keepImport(imports, import);
            }
        }
    }
    scan.imports.assign(imports.begin(), imports.end());
    return scan;
}

QDate lastCommitDate(const QString& folder, const Task& task) {
    Command git{QStandardPaths::findExecutable("git"), {"rev-list", "--max-count=1", "--timestamp", "HEAD"}};
    git.workingFolder = folder;
    git.timeout = std::chrono::seconds(10);
    git.environment.insert("GIT_ALLOW_PROTOCOL", "none"); // a partial clone would fetch, by a command of its choice
    if (git.program.isEmpty() || !QFile::exists(folder + "/.git")) {
        return {};
    }
    const qint64 seconds = runProcess(git, task).value_or(ProcessOutcome()).output.section(' ', 0, 0).toLongLong();
    return seconds > 0 ? QDateTime::fromSecsSinceEpoch(seconds).date() : QDate();
}

} // namespace torchsetup
