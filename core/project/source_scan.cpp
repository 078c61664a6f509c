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

// Relative to the folder.
QStringList sourceFilesIn(const QString& folder) {
    static const QStringList patterns{"*.py", "*.ipynb", "*.pyx", "*.cu", "*.cuh", "*.cpp", "*.h"};
    constexpr int mostEntries = 50000;
    constexpr int mostInDataFolder = 2000;
    QStringList files;
    int entries = 0;
    // Level by level, so that a limit cuts off the depths of a dataset and not the code beside it.
    for (QList<std::pair<QString, bool>> folders{{folder, true}}; !folders.isEmpty() && entries < mostEntries;) {
        const auto [path, isBesideCode] = folders.takeFirst();
        const int limit = isBesideCode ? mostEntries : entries + mostInDataFolder;
        const qsizetype filesBefore = files.size();
        QStringList subfolders;
        // Near code, other files do not count, however many there are.
        for (QDirIterator listing(path, isBesideCode ? patterns : QStringList(),
                                  QDir::AllDirs | QDir::Files | QDir::NoDotAndDotDot | QDir::NoSymLinks);
             listing.hasNext() && ++entries < limit;) {
            const QFileInfo entry = listing.nextFileInfo();
            if (entry.isDir() && holdsOwnSource(entry)) {
                subfolders << entry.filePath();
            } else if (entry.isFile() && patterns.contains("*." + entry.suffix().toLower())) {
                files << QDir(folder).relativeFilePath(entry.filePath());
            }
        }
        for (const QString& subfolder : std::as_const(subfolders)) {
            folders.append({subfolder, path == folder || files.size() > filesBefore});
        }
    }
    files.sort();
    return files;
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

QString codeOf(const QString& path) {
    constexpr qint64 largestNotebook = 32 * mebibyte; // its pictures are inside
    QString code = path.endsWith(".ipynb") ? codeOfNotebook(readFile(path, largestNotebook).value_or(QByteArray()))
                                           : readText(path, mebibyte).value_or(QString());
    return code.replace("\r\n", "\n").replace('\r', '\n');
}

} // namespace

SourceScan scanSource(const QString& folder, const ProjectFacts& facts) {
    const QStringList all = sourceFilesIn(folder);
    const OwnModules own(all);
    QStringList files = all;
    files.removeIf([&](const QString& file) { return file.contains(facts.sideFolders); });
    SourceScan scan;
    QMap<QString, Import> imports;
    for (const QString& file : files.isEmpty() ? all : files) {
        const QString code = codeOf(folder + '/' + file);
        scan.lastChange = std::max(scan.lastChange, QFileInfo(folder + '/' + file).lastModified().date());
        if (!file.endsWith(".py", Qt::CaseInsensitive) && !file.endsWith(".ipynb")) {
            findBreaks(file, code, facts, scan);
            continue;
        }
        findBreaks(file, withFullNames(withoutCommentsAndStrings(code)), facts, scan);
        for (const UseRule& rule : facts.uses) {
            if (code.contains(rule.pattern) && withoutComments(code).contains(rule.pattern)) {
                scan.uses.push_back({rule, file});
            }
        }
        for (Import found : file.endsWith("setup.py") ? std::vector<Import>() : importsIn(code)) {
            const QString top = found.module.section('.', 0, 0);
            if (!facts.standardModules.contains(top) &&
                !own.include(top, file, !facts.packagesOf(found.module).isEmpty())) {
                found.place.prepend(file + ':');
                keepImport(imports, found);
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
