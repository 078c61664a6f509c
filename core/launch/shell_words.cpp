#include "launch/shell_words.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

constexpr const char* substitution = R"(\$\((?:[^()]|\([^()]*\))*\)|\$\{[^}]*\}|`[^`]*`)";

QString patternOfWord(bool isPathSeparator) {
    const QString escape = isPathSeparator ? R"(\\(?!\n))" : R"(\\[^\n])";
    return QString(R"((?:%1|%2|'[^']*'|"(?:%1|%2|\\\n|[^"\\])*+"|[^\s'"\\;&|<>`])++)").arg(substitution, escape);
}

// Collects the words that one written word turns into.
class Expansion {
public:
    void addText(const QString& text) {
        if (!std::exchange(isOpen_, true)) {
            words.emplace_back();
        }
        words.last() += text;
    }
    void addValue(const QStringList& value, bool isQuoted) {
        static const QRegularExpression spaces(R"(\s+)");
        const QStringList parts = isQuoted ? value : value.join(' ').split(spaces);
        for (qsizetype index = 0; index < parts.size(); ++index) {
            isOpen_ = isOpen_ && index == 0;
            if (isQuoted || !parts[index].isEmpty()) {
                addText(parts[index]);
            }
        }
    }

    QStringList words;

private:
    bool isOpen_ = false;
};

} // namespace

std::optional<std::vector<ShellCommand>> splitShellText(const QString& text, bool isPathSeparator) {
    const QRegularExpression token(
        R"(\G(?:(?<space>[^\S\n]+|\\\n|#[^\n]*)|(?<end>\n|;|&&)|2>&1|&>|\d?>>?|\|\||[|&<]|)" +
        patternOfWord(isPathSeparator) + ')');
    std::vector<ShellCommand> commands{{}};
    int line = 1;
    qsizetype end = 0;
    for (const auto& match : token.globalMatch(text)) {
        if (match.hasCaptured(u"end")) {
            commands.emplace_back();
        } else if (!match.hasCaptured(u"space")) {
            commands.back().line = commands.back().words.isEmpty() ? line : commands.back().line;
            commands.back().words << match.captured();
        }
        line += static_cast<int>(match.captured().count('\n'));
        end = match.capturedEnd();
    }
    std::erase_if(commands, [](const ShellCommand& command) { return command.words.isEmpty(); });
    return end == text.size() ? std::optional(commands) : std::nullopt;
}

std::optional<QStringList> expandShellWord(const QString& word, bool isPathSeparator, const ShellLookUp& lookUp) {
    static const QRegularExpression value(QString(substitution) + R"(|\$([A-Za-z_]\w*|[\d@*#?$!]))");
    if (word == R"("$@")") {
        return lookUp("@");
    }
    Expansion expansion;
    bool isQuoted = false;
    for (qsizetype index = 0; index < word.size(); ++index) {
        const QChar character = word[index];
        const auto match =
            value.match(word, index, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
        if (match.hasMatch()) {
            const QString written = match.captured();
            const auto found = lookUp(character == '`' ? '(' + written.mid(1).chopped(1) + ')' : written.mid(1));
            if (!found) {
                return std::nullopt;
            }
            expansion.addValue(*found, isQuoted);
            index = match.capturedEnd() - 1;
        } else if (character == '"') {
            isQuoted = !isQuoted;
            expansion.addText({});
        } else if (character == '\'' && !isQuoted) {
            const qsizetype close = word.indexOf('\'', index + 1);
            if (close < 0) {
                return std::nullopt;
            }
            expansion.addText(word.sliced(index + 1, close - index - 1));
            index = close;
        } else if (character == '\\' && !isPathSeparator &&
                   (!isQuoted || QString("\"$`\\\n").contains(word.mid(index + 1, 1)))) {
            expansion.addText(word.mid(++index, 1).remove('\n'));
        } else {
            expansion.addText(character);
        }
    }
    return expansion.words;
}

} // namespace torchsetup
