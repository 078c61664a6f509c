#include "project/code/python_source.h"

#include "base/text.h"

#include <span>

namespace torchsetup {
namespace {

QStringView firstWordOf(QStringView code) {
    const auto* end = std::ranges::find_if(code, [](QChar each) { return !each.isLetterOrNumber() && each != '_'; });
    return {code.begin(), end};
}

bool startsBlock(QStringView code) {
    static const QStringList keywords{"if",  "elif",  "else",  "try",  "except", "finally",
                                      "def", "async", "class", "with", "for",    "while"};
    return keywords.contains(firstWordOf(code));
}

// Cuts source into statements. Code that is not valid gives some statements too.
class StatementSplitter {
public:
    explicit StatementSplitter(const QString& source) : source_(source) {}

    std::vector<Statement> split() {
        static const QRegularExpression token(QString(pythonString) + R"(|#.*|\\\n|[][(){};\n]|:(?!=))");
        qsizetype end = 0;
        for (const auto& match : token.globalMatch(source_)) {
            addCode(QStringView(source_).sliced(end, match.capturedStart() - end));
            end = match.capturedEnd();
            take(match.capturedView(), end);
        }
        addCode(QStringView(source_).sliced(end));
        finish(0);
        return statements_;
    }

private:
    void addCode(QStringView code) {
        if (current_.code.isEmpty()) {
            const auto* start = std::ranges::find_if(code, [](QChar each) { return !each.isSpace(); });
            current_.indent += isAtLineStart_ ? start - code.begin() : 0;
            current_.line = line_;
            code = {start, code.end()};
        }
        current_.text += code;
        current_.code += code;
    }

    // A bracket that is never closed, as in a notebook's shell line, must not swallow the rest.
    bool isBeforeDefinition(qsizetype position) const {
        const QStringView word = firstWordOf(QStringView(source_).sliced(position));
        return word == u"import" || word == u"def" || word == u"class";
    }

    void take(QStringView token, qsizetype end) {
        const QChar first = token.front();
        if (first == '"' || first == '\'') {
            current_.text += token;
            current_.code += "''" + QString(token.count('\n'), '\n');
        } else if (first == '\n' && (depth_ == 0 || isBeforeDefinition(end))) {
            finish(0);
            isAtLineStart_ = true;
        } else if (depth_ == 0 && (first == ';' || (first == ':' && startsBlock(current_.code)))) {
            finish(current_.indent + (first == ':' ? 1 : 0));
            isAtLineStart_ = false;
        } else if (first != '#') {
            if (QStringView(u"([{").contains(first)) {
                ++depth_;
            } else if (QStringView(u")]}").contains(first) && depth_ > 0) {
                --depth_;
            }
            addCode(first == '\\' ? token.sliced(1) : token);
        }
        line_ += token.count('\n');
    }

    void finish(qsizetype nextIndent) {
        if (!current_.code.isEmpty()) {
            statements_.push_back(current_);
        }
        current_ = {.indent = nextIndent};
        depth_ = 0;
    }

    const QString& source_;
    std::vector<Statement> statements_;
    Statement current_;
    qsizetype line_ = 1;
    int depth_ = 0;
    bool isAtLineStart_ = true;
};

// What a block hands down to the statements in it.
struct Block {
    qsizetype indent = -1;
    Statement inherited;
    QString topName;
    bool isNeverRun = false;
    bool testsVersion = false; // it, or an earlier branch of its `if`
    QString triedModule;
};

enum class Fallback { None, ForImports, ForNames };

// For the `try` that the statements start with. A handler that only raises or exits is no fallback.
Fallback fallbackOf(std::span<const Statement> statements) {
    static const QRegularExpression forNames(R"(\b(ImportError|ModuleNotFoundError|AttributeError)\b)");
    static const QRegularExpression forAll(R"(\Aexcept\s*\z|\b(Base)?Exception\b)");
    static const QRegularExpression givesUp(R"(\A(raise\b|(sys\.)?(exit|quit)\())");
    const qsizetype indent = statements.front().indent;
    Fallback fallback = Fallback::None;
    std::optional<qsizetype> handlerIndent;
    for (const Statement& each : statements.subspan(1)) {
        if (each.indent < indent ||
            (each.indent == indent && (fallback != Fallback::None || firstWordOf(each.code) != u"except"))) {
            break;
        }
        if (each.indent == indent && each.code.contains(forNames)) {
            fallback = Fallback::ForNames;
        } else if (each.indent == indent && each.code.contains(forAll)) {
            fallback = Fallback::ForImports;
        } else if (fallback != Fallback::None) {
            handlerIndent = handlerIndent.value_or(each.indent);
            if (each.indent == handlerIndent && each.code.contains(givesUp)) {
                return Fallback::None;
            }
        }
    }
    return fallback;
}

void weaken(Statement& statement, When when) {
    statement.when = std::max(statement.when, when);
}

// `earlier` is the block that has just ended at the same indent, of which this one may be another branch.
void enterBranch(Block& block, const Statement& head, const Block& earlier) {
    static const QRegularExpression mainGuard(R"(\Aif\W+(__name__\s*==|['"]__main__['"]\s*==))");
    static const QRegularExpression version(R"(version|hasattr|find_spec|\bis_\w+_available\b)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression system(R"(\b(platform|os\.name)\b|windows|linux|win32|posix)",
                                           QRegularExpression::CaseInsensitiveOption);
    const bool isFirst = firstWordOf(head.code) == u"if";
    Statement& inside = block.inherited;
    if (head.text.contains(mainGuard)) {
        inside.isInMainGuard = true;
        return;
    }
    block.isNeverRun = block.isNeverRun || head.code.contains("TYPE_CHECKING");
    block.testsVersion = head.code.contains(version) || (!isFirst && earlier.testsVersion);
    inside.isForOneSystem =
        inside.isForOneSystem || head.text.contains(system) || (!isFirst && earlier.inherited.isForOneSystem);
    weaken(inside, block.testsVersion ? When::IfThere : When::Sometimes);
}

Block blockInside(const Block& outer, const Block& earlier, std::span<const Statement> statements) {
    static const QRegularExpression definition(R"(\A(?:async\s+)?(def|class)\s+(\w+))");
    const Statement& head = statements.front();
    const QStringView keyword = firstWordOf(head.code);
    Block block{head.indent, outer.inherited, outer.topName, outer.isNeverRun};
    Statement& inside = block.inherited;
    if (const auto defined = definition.match(head.code); defined.hasMatch()) {
        block.topName = outer.topName.isEmpty() ? defined.captured(2) : outer.topName;
        if (defined.captured(1) == "def") {
            inside.owner = block.topName;
            weaken(inside, When::Likely);
        }
    } else if (keyword == u"try") {
        const Fallback fallback = fallbackOf(statements);
        inside.mayFail = inside.mayFail || fallback == Fallback::ForImports;
        weaken(inside, fallback == Fallback::ForNames ? When::IfThere : When::Always);
        const auto tried = statements.size() > 1 ? namesImportedBy(statements[1]) : std::vector<ImportedName>();
        block.triedModule = tried.empty() ? QString() : tried.front().module;
    } else if (keyword == u"except") {
        inside.insteadOf = inside.when == When::Always ? earlier.triedModule : QString();
        weaken(inside, When::IfThere);
    } else if (keyword == u"with" && head.code.contains("suppress")) {
        weaken(inside, When::IfThere);
    } else if (keyword == u"if" || keyword == u"elif" || keyword == u"else") {
        enterBranch(block, head, earlier);
    }
    return block;
}

} // namespace

QString withoutComments(const QString& source) {
    static const QRegularExpression text(QString("(%1)|#.*").arg(pythonString));
    return QString(source).replace(text, R"(\1)");
}

std::optional<QString> codeOfNotebook(const QByteArray& notebook) {
    // Python writes these numbers into an output, though JSON does not allow them.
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

std::vector<Statement> statementsIn(const QString& source) {
    const std::vector<Statement> all = StatementSplitter(source).split();
    std::vector<Statement> statements;
    std::vector<Block> blocks(1);
    for (size_t index = 0; index < all.size(); ++index) {
        Block earlier;
        while (blocks.back().indent >= all[index].indent) {
            earlier = blocks.back();
            blocks.pop_back();
        }
        if (!blocks.back().isNeverRun) {
            Statement& statement = statements.emplace_back(blocks.back().inherited);
            statement.line = all[index].line;
            statement.indent = all[index].indent;
            statement.text = all[index].text;
            statement.code = all[index].code;
        }
        if (startsBlock(all[index].code)) {
            blocks.push_back(blockInside(blocks.back(), earlier, std::span(all).subspan(index)));
        }
    }
    return statements;
}

std::vector<ImportedName> namesImportedBy(const Statement& statement) {
    static const QRegularExpression form(R"(\A(?:from\s*([\w.]+)\s+)?import\b([\s\S]*))");
    static const QRegularExpression item(R"((?:\A|,)[\s(]*([A-Za-z_][\w.]*|\*)(?:\s+as\s+(\w+))?)");
    std::vector<ImportedName> names;
    if (!statement.code.startsWith("import") && !statement.code.startsWith("from")) {
        return names;
    }
    const auto parts = form.match(statement.code);
    for (const auto& match : item.globalMatch(parts.captured(2))) {
        if (parts.captured(1).isEmpty()) {
            names.push_back({match.captured(1), {}, match.captured(2)});
        } else {
            names.push_back({parts.captured(1), match.captured(1), match.captured(2)});
        }
    }
    return names;
}

} // namespace torchsetup
