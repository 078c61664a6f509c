#include "diagnosis/edits/moved_names.h"

#include "project/code/python_source.h"

namespace torchsetup {
namespace {

// What stands for that name now; nothing when it has not moved.
std::optional<MovedName> newFormOf(const QString& name, const std::vector<MovedName>& moves) {
    for (const MovedName& move : moves) {
        if (name == move.name || name.startsWith(move.name + '.')) {
            return MovedName{name, move.now + name.sliced(move.name.size()), move.isValue};
        }
    }
    return std::nullopt;
}

QString statementBinding(const QString& bound, const MovedName& move) {
    if (move.isValue) {
        return bound + " = " + move.now;
    }
    const QString last = move.now.section('.', -1);
    const QString alias = last == bound ? QString() : " as " + bound;
    return move.now.contains('.') ? "from " + move.now.section('.', 0, -2) + " import " + last + alias
                                  : "import " + last + alias;
}

QString rewrittenFromImport(const QRegularExpressionMatch& match, const std::vector<MovedName>& moves) {
    const QString module = match.captured("module");
    QStringList kept;
    QStringList statements;
    for (const QString& part :
         withoutComments(match.captured("names")).remove('(').remove(')').remove('\\').split(',')) {
        const QStringList words = part.simplified().split(' ', Qt::SkipEmptyParts);
        if (const auto move = words.isEmpty() ? std::nullopt : newFormOf(module + '.' + words.first(), moves)) {
            statements << (words.first() == "*" ? "from " + move->now.chopped(2) + " import *"
                                                : statementBinding(words.last(), *move));
        } else if (!words.isEmpty()) {
            kept << words.join(' ');
        }
    }
    if (statements.isEmpty()) {
        return match.captured();
    }
    if (!kept.isEmpty()) {
        statements.prepend("from " + module + " import " + kept.join(", "));
    }
    return match.captured("indent") + statements.join('\n' + match.captured("indent"));
}

// The full name behind each name that the file's imports bind, and the line of its first import.
std::pair<QHash<QString, QString>, qsizetype> bindingsOf(const QString& text) {
    QHash<QString, QString> bound{{"np", "numpy"}, {"torch", "torch"}}; // also where they come with an import *
    qsizetype firstLine = 0;
    for (const Statement& statement : statementsIn(text)) {
        for (const ImportedName& imported : namesImportedBy(statement)) {
            const bool bindsTopPackage = imported.alias.isEmpty() && imported.name.isEmpty();
            bound.insert(imported.boundName(), bindsTopPackage ? imported.boundName() : imported.fullName());
            if (firstLine == 0 && statement.indent == 0 && imported.module != "__future__") {
                firstLine = statement.line;
            }
        }
    }
    return {bound, firstLine};
}

} // namespace

void rewriteMovedNames(PythonText& source, const std::vector<MovedName>& moves) {
    static const QRegularExpression fromImport(
        R"((?m)^(?<indent>[ \t]*)from +(?<module>[\w.]+) +import +(?<names>\([^()]*\)|(?:[\w, *]|\\\r?\n)*[\w*]))");
    static const QRegularExpression plainImport(R"((?m)^([ \t]*)import +([\w.]+)(?: +as +(\w+))?(?= *(#|\r?$)))");
    static const QRegularExpression dotted(R"((?<![\w.])(?<!from |import )([A-Za-z_]\w*+)((?:\.\w++)++)(?! *=[^=]))");
    const auto [bound, firstImport] = bindingsOf(source.text());
    QStringList imports;
    source.replace(dotted, [&, &bound = bound](const QRegularExpressionMatch& match) {
        const QString full = bound.value(match.captured(1));
        // A name that is itself imported from its old place is mended at the import.
        const auto move =
            full.isEmpty() || newFormOf(full, moves) ? std::nullopt : newFormOf(full + match.captured(2), moves);
        if (!move) {
            return match.captured();
        }
        if (move->isValue) {
            return move->now;
        }
        const auto rule = std::ranges::find_if(
            moves, [&](const MovedName& each) { return newFormOf(move->name, {each}).has_value(); });
        const QString module = rule->now.section('.', 0, -2);
        if (module != full && !source.text().contains(QRegularExpression("(?m)^import " + module + "\\s*$"))) {
            imports << "import " + (module.isEmpty() ? rule->now : module);
        }
        return move->now.startsWith(full + '.') ? QString(match.captured(1) + move->now.sliced(full.size()))
                                                : move->now;
    });
    imports.removeDuplicates();
    if (!imports.isEmpty()) {
        source.insertLine(firstImport, imports.join('\n'));
    }
    source.replace(fromImport, [&](const QRegularExpressionMatch& match) { return rewrittenFromImport(match, moves); });
    source.replace(plainImport, [&](const QRegularExpressionMatch& match) {
        const auto move = newFormOf(match.captured(2), moves);
        if (!move || (!match.hasCaptured(3) && match.captured(2).contains('.'))) {
            return match.captured();
        }
        return QString(match.captured(1) +
                       statementBinding(match.hasCaptured(3) ? match.captured(3) : match.captured(2), *move));
    });
}

} // namespace torchsetup
