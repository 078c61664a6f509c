#include "project/read/setup_files.h"

#include "base/try.h"
#include "project/code/python_source.h"
#include "project/read/listing_text.h"
#include "project/read/requirements_txt.h"

#include <QDir>

namespace torchsetup {
namespace {

// By "section/key". A value goes on over the indented lines below it.
QMap<QString, QString> cfgSettings(const QString& text) {
    static const QRegularExpression comment(R"(^\s*[#;].*|\s#.*)");
    static const QRegularExpression setting(R"(\A([\w.-]+)\s*[=:](.*))");
    QMap<QString, QString> settings;
    QString section;
    QString key;
    for (const QString& written : text.split('\n')) {
        const QString line = QString(written).remove(comment);
        if (line.startsWith('[')) {
            section = line.trimmed().sliced(1).remove(']');
        } else if (const auto match = setting.match(line); match.hasMatch()) {
            key = section + '/' + normalisedProject(match.captured(1));
            settings.insert(key, match.captured(2).trimmed());
        } else {
            settings[key] += '\n' + line.trimmed();
        }
    }
    return settings;
}

// The Python expression that starts there.
QString expressionAt(const QString& source, qsizetype start) {
    static const QRegularExpression token(QString(pythonString) + R"(|[][(){},\n])");
    int depth = 0;
    for (const auto& match : token.globalMatch(source, start)) {
        const QChar first = source[match.capturedStart()];
        depth += QString("([{").contains(first) ? 1 : 0;
        if (QString(")]}").contains(first) ? depth-- == 0 : depth == 0 && (first == ',' || first == '\n')) {
            return source.sliced(start, match.capturedStart() - start);
        }
    }
    return source.sliced(start);
}

// Of a keyword argument or a variable. A value that is only another name is followed.
QString valueIn(const QString& source, const QString& name, int depth = 0) {
    static const QRegularExpression identifier(R"(\A[A-Za-z_]\w*\z)");
    const QRegularExpression assignment(R"((?<![\w.]))" + name + R"(\s*=(?!=)\s*(?!\s|)" + name + R"(\b))");
    const auto match = assignment.match(source);
    const QString value = match.hasMatch() ? expressionAt(source, match.capturedEnd()).trimmed() : QString();
    return value.contains(identifier) && depth < 3 ? valueIn(source, value, depth + 1) : value;
}

// The strings of lists that are written out and joined with +. Of any other code, only the names of text files.
QStringList stringsIn(const QString& source, const QString& expression, bool followsNames = true) {
    static const QRegularExpression token(QString(pythonString) + R"(|[A-Za-z_]\w*)");
    static const QRegularExpression computed(R"(\w\s*[(\[.]|[%.]|\b(for|if|f)\b)");
    const bool isComputed = QString(expression).replace(QRegularExpression(pythonString), "''").contains(computed);
    QStringList strings;
    for (const auto& match : token.globalMatch(expression)) {
        QString word = match.captured();
        if (word.front() != '"' && word.front() != '\'') {
            strings << (followsNames && !isComputed ? stringsIn(source, valueIn(source, word), false) : QStringList());
        } else if (word = word.mid(1, word.size() - 2); !isComputed || word.endsWith(".txt")) {
            strings << word;
        }
    }
    return strings;
}

// The build tells the truth in the end, so a line that is not understood here stops nothing.
Result<> addListed(Project& project, const ReadContext& reading, const QStringList& entries) {
    for (const QString& entry : entries) {
        const QString file = QDir(reading.folder).filePath(entry.section("file:", -1).trimmed());
        if (entry.endsWith(".txt") && QFile::exists(file)) {
            TRY(RequirementsReader(project, reading).addFile(file));
        } else if (const auto requirement = Requirement::parse(entry); requirement && !entry.endsWith(".txt")) {
            keepRequirement(project, reading, *requirement);
        }
    }
    return {};
}

void keepIdentity(Project& project, FolderPackage& package, const QString& name, const QString& version,
                  const QString& python) {
    if (package.name.isEmpty() && Requirement::parse(name)) {
        package.name = normalisedProject(name);
    }
    if (package.version.isEmpty() && PackageVersion::parse(version)) {
        package.version = version;
    }
    project.python.narrow(Specifier::parse(python).value_or(Specifier()));
}

QString setupScript(const QString& path) {
    return withoutComments(projectText(path).value_or(QString()));
}

} // namespace

Result<> addSetupCfg(Project& project, const ReadContext& reading, const QString& path, FolderPackage& package) {
    const auto settings = cfgSettings(projectText(path).value_or(QString()));
    const auto valueOf = [&](const QString& key) { return settings.value(key).trimmed(); };
    keepIdentity(project, package, valueOf("metadata/name"), valueOf("metadata/version"),
                 valueOf("options/python-requires"));
    QStringList entries = valueOf("options/install-requires").split('\n', Qt::SkipEmptyParts);
    for (const QString& key : settings.keys().filter("options.extras_require/")) {
        project.extrasOffered << key.section('/', 1);
        entries << (package.extras.contains(key.section('/', 1)) ? valueOf(key).split('\n') : QStringList());
    }
    project.filesRead << (entries.isEmpty() ? QStringList() : QStringList{path});
    return addListed(project, reading, entries);
}

Result<> addSetupPy(Project& project, const ReadContext& reading, const QString& path, FolderPackage& package) {
    static const QRegularExpression call(R"(\bsetup\s*\()");
    static const QRegularExpression extra(R"(["']([\w.-]+)["']\s*:\s*|(?<=[(,\s])(\w+)\s*=(?=\s*[\[A-Za-z_]))");
    static const QRegularExpression nested(R"(\w+Extension\s*(\((?:[^()]++|(?1))*\)))");
    // With the call first, its arguments are found before variables of the same names.
    QString source = setupScript(path).remove(nested);
    source.prepend(source.mid(std::max<qsizetype>(source.lastIndexOf(call), 0)) + '\n');
    const auto textOf = [&](const char* key) { return stringsIn(source, valueIn(source, key)).value(0); };
    keepIdentity(project, package, textOf("name"), textOf("version"), textOf("python_requires"));
    QStringList entries = stringsIn(source, valueIn(source, "install_requires"));
    const QString extras = valueIn(source, "extras_require");
    for (const auto& match : extra.globalMatch(extras)) {
        const QString name = normalisedProject(match.captured(1) + match.captured(2));
        project.extrasOffered << name;
        if (package.extras.contains(name)) {
            entries << stringsIn(source, expressionAt(extras, match.capturedEnd()));
        }
    }
    project.filesRead << path;
    return addListed(project, reading, entries);
}

QStringList buildNeedsOf(const QString& folder) {
    static const QRegularExpression compiles(R"(Extension\s*\(|\bcythonize\s*\()");
    static const QRegularExpression optional(R"(\b(environ|getenv|optional\s*=\s*True)\b)");
    static const QRegularExpression checksForCuda(R"(is_available\(|CUDA_HOME)");
    static const QRegularExpression compilingBackend(R"(build-backend\s*=\s*["'](maturin|mesonpy|scikit_build))");
    const QString script = setupScript(folder + "/setup.py");
    if (script.contains("CUDAExtension(") && !script.contains(optional) && !script.contains(checksForCuda)) {
        return {"compiler", "toolkit"};
    }
    const bool needsCompiler = script.contains(compiles) || QFile::exists(folder + "/Cargo.toml") ||
                               projectText(folder + "/pyproject.toml").value_or(QString()).contains(compilingBackend);
    return needsCompiler ? QStringList{"compiler"} : QStringList();
}

} // namespace torchsetup
