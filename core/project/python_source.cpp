#include "project/python_source.h"
#include "base/text.h"

namespace torchsetup {
namespace {

QString withoutText(const QString& source, bool keepsStrings) {
    static const QRegularExpression text(QString(pythonString) + "|#.*");
    QString code;
    qsizetype end = 0;
    for (const auto& match : text.globalMatch(source)) {
        code += QStringView(source).sliced(end, match.capturedStart() - end);
        if (const QStringView found = match.capturedView(); !found.startsWith('#')) {
            code += keepsStrings ? found.toString() : "''" + QString(found.count('\n'), '\n');
        }
        end = match.capturedEnd();
    }
    return code + source.sliced(end);
}

// A block that imports may lie in. Those that run only for a type checker have no `when`.
struct Block {
    qsizetype indent = -1;
    std::optional<Import::When> when = Import::When::Always;
};

Block blockInside(const Block& outer, qsizetype indent, const QString& keyword, const QString& rest) {
    if (!outer.when || (keyword == "if" && rest.contains("TYPE_CHECKING"))) {
        return {indent, std::nullopt};
    }
    if (keyword == "try" || keyword == "except" || (keyword == "with" && rest.contains("suppress"))) {
        return {indent, Import::When::IfThere};
    }
    const bool alwaysRuns = keyword == "class" || keyword == "with" || (keyword == "if" && rest.contains("__name__"));
    return {indent, std::max(*outer.when, alwaysRuns ? Import::When::Always : Import::When::Sometimes)};
}

// "a as b, (c)" gives a and c.
QStringList importedNames(const QString& list) {
    static const QRegularExpression name(R"((?:\A|,)[\s(\\]*([A-Za-z_][\w.]*))");
    QStringList names;
    for (const auto& match : name.globalMatch(list)) {
        names << match.captured(1);
    }
    return names;
}

// The full name of each name that an import binds, where the two differ.
QHash<QString, QString> namesBoundByImports(const QString& code) {
    static const QRegularExpression statement(
        R"(\b(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*|(?:\\\n|[^\n;])*+))");
    static const QRegularExpression item(R"((?:\A|,)[\s(\\]*([A-Za-z_][\w.]*)(?:[\s\\]+as[\s\\]+(\w+))?)");
    QHash<QString, QString> fullNames;
    for (const auto& import : statement.globalMatch(code)) {
        const QString module = import.captured(1);
        if (module.startsWith('.')) {
            continue;
        }
        for (const auto& match : item.globalMatch(import.captured(2))) {
            const QString name = match.captured(1);
            const QString alias = match.captured(2);
            if (!module.isEmpty()) {
                fullNames.insert(alias.isEmpty() ? name : alias, module + '.' + name);
            } else if (!alias.isEmpty()) {
                fullNames.insert(alias, name);
            }
        }
    }
    return fullNames;
}

} // namespace

QString withoutComments(const QString& source) {
    return withoutText(source, true);
}

QString withoutCommentsAndStrings(const QString& source) {
    return withoutText(source, false);
}

QString withFullNames(const QString& code) {
    const QHash<QString, QString> fullNames = namesBoundByImports(code);
    static const QRegularExpression firstName(R"((?<![\w.])(?<!from |def )[A-Za-z_]\w*)");
    QString spelt;
    qsizetype end = 0;
    for (const auto& match : firstName.globalMatch(code)) {
        spelt += QStringView(code).sliced(end, match.capturedStart() - end);
        spelt += fullNames.value(match.captured(), match.captured());
        end = match.capturedEnd();
    }
    return spelt + code.sliced(end);
}

std::optional<QString> codeOfNotebook(const QByteArray& notebook) {
    // Python writes these numbers into an output, though JSON has none such.
    static const QRegularExpression notNumber(R"((?<=[:\[,\s])(?:NaN|-?Infinity)(?=\s*[,\]}]))");
    const Json file = jsonOrNull(decodeText(notebook).replace(notNumber, "0").toUtf8());
    if (!file.is_object() && !notebook.trimmed().isEmpty()) {
        return std::nullopt;
    }
    QString code;
    for (const Json& cell : file.is_object() ? file.value("cells", Json::array()) : Json::array()) {
        if (cell.is_object() && cell.value("cell_type", Json()) == "code") {
            // One text, or a list of lines.
            for (const Json& line : cell.value("source", Json())) {
                code += line.is_string() ? line.get<QString>() : QString();
            }
            code += '\n';
        }
    }
    return code;
}

std::vector<Import> importsIn(const QString& source) {
    static const QRegularExpression statement(
        R"(^([ \t]*+)(?:import[ \t]+((?:\\\n|[^\n;])++)|from[ \t]+([A-Za-z_][\w.]*)[ \t]+import\b[ \t]*(\([^)]*|(?:\\\n|[^\n;])*+))"
        R"(|(try|except|finally|if|elif|else|def|async|class|with|for|while|match)\b(.*)))",
        QRegularExpression::MultilineOption);
    const QString code = withoutCommentsAndStrings(source);
    std::vector<Import> imports;
    std::vector<Block> blocks{{}};
    qsizetype line = 1;
    qsizetype counted = 0;
    for (const auto& match : statement.globalMatch(code)) {
        line += QStringView(code).sliced(counted, match.capturedStart() - counted).count('\n');
        counted = match.capturedStart();
        while (blocks.back().indent >= match.capturedLength(1)) {
            blocks.pop_back();
        }
        const auto when = blocks.back().when;
        if (match.capturedLength(5) > 0) {
            blocks.push_back(blockInside(blocks.back(), match.capturedLength(1), match.captured(5), match.captured(6)));
        } else if (when) {
            const QStringList names = when == Import::When::Always ? importedNames(match.captured(4)) : QStringList();
            for (const QString& module : importedNames(match.captured(2) + match.captured(3))) {
                imports.push_back({module, names, *when, QString::number(line)});
            }
        }
    }
    return imports;
}

} // namespace torchsetup
