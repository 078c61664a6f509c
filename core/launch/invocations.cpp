#include "launch/invocations.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "launch/shell_words.h"

#include <QDir>
#include <QRegularExpression>

#include <span>

#include <ranges>

namespace torchsetup {
namespace {

using Commands = std::span<const ShellCommand>;

bool isAssignment(const QString& word) {
    static const QRegularExpression assignment(R"(\A[A-Za-z_]\w*=)");
    return word.contains(assignment);
}

// A path list that was written for Linux. A drive's colon stays.
QString withSemicolons(const QString& list) {
    static const QRegularExpression separator(R"((?<!^[A-Za-z]|[:;][A-Za-z]):|:(?![\\/]))");
    return QString(list).replace(separator, ";");
}

// "do", "then" and "else" become commands of their own.
std::vector<ShellCommand> withKeywordsApart(const std::vector<ShellCommand>& commands) {
    std::vector<ShellCommand> apart;
    for (ShellCommand command : commands) {
        if (command.words.size() > 1 && QStringList{"do", "then", "else"}.contains(command.words.first())) {
            apart.push_back({{command.words.takeFirst()}, command.line});
        }
        apart.push_back(command);
    }
    return apart;
}

// Where that keyword stands in the block which the first command opens. The size when it does not.
size_t placeInBlock(Commands commands, const QString& keyword) {
    int depth = 0;
    for (size_t index = 0; index < commands.size(); ++index) {
        const QString& word = commands[index].words.first();
        depth += word == "for" || word == "if" ? 1 : 0;
        if (depth == 1 && word == keyword) {
            return index;
        }
        depth -= word == "done" || word == "fi" ? 1 : 0;
        if (depth == 0) {
            break;
        }
    }
    return commands.size();
}

// Reads the small part of bash that launchers use.
class ScriptReader {
public:
    ScriptReader(ShellStart start, std::vector<Invocation>& found) : start_(std::move(start)), found_(found) {}

    Result<> readText(const QString& text) {
        const auto commands = splitShellText(QString(text).remove('\r'), isTypedOnWindows());
        if (!commands) {
            return wrongUsage("bad-command", Text::tr("A quotation mark in the command is not closed."), {});
        }
        return read(withKeywordsApart(*commands));
    }

    Result<> addWords(QStringList words, Invocation call) {
        constexpr size_t mostInvocations = 10000;
        call.folder = start_.folder;
        call.variables = exported_;
        while (!words.isEmpty() && isAssignment(words.first())) {
            const QString word = words.takeFirst();
            call.variables.insert(word.section('=', 0, 0), valueFor(word));
        }
        if (words.isEmpty() || found_.size() > mostInvocations) {
            return words.isEmpty() ? wrongUsage("bad-command", Text::tr("The command names no program."), {})
                                   : unsupported();
        }
        const bool namesShell =
            words.size() > 1 && (words[0] == "bash" || words[0] == "sh") && words[1].endsWith(".sh");
        if ((namesShell || words[0].endsWith(".sh")) && start_.os == Os::Windows) {
            return call.outputFile.isEmpty() ? readScript(words.mid(namesShell ? 1 : 0), call.variables)
                                             : unsupported();
        }
        // The environment's Python stands in for the launcher, and does not know its option.
        if (words[0] == "py" && words.value(1).contains(QRegularExpression(R"(\A-3[\d.-]*\z)"))) {
            words.removeAt(1);
        }
        call.words = words[0].endsWith(".sh")   ? QStringList{"bash"} + words
                     : words[0].endsWith(".py") ? QStringList{"python"} + words
                                                : words;
        found_.push_back(call);
        return {};
    }

private:
    bool isTypedOnWindows() const { return start_.os == Os::Windows && arguments_.isEmpty(); }
    QString pathOf(const QString& written) const { return QDir::cleanPath(QDir(start_.folder).filePath(written)); }

    QString valueFor(const QString& assignment) const {
        const QString value = assignment.section('=', 1);
        const bool isList = assignment.startsWith("PYTHONPATH=") || assignment.startsWith("PATH=");
        return isList && start_.os == Os::Windows ? withSemicolons(value) : value;
    }

    Failed unsupported() const {
        const QString place = arguments_.isEmpty()
                                  ? QString()
                                  : nativePath(arguments_.first()) + ':' + QString::number(present_.line) + ": ";
        return wrongUsage("needs-shell",
                          Text::tr("Only a real shell can run this, so nothing was started: %1")
                              .arg(place + present_.words.join(' ')),
                          Text::tr("Give the python command alone, with the values in place of each $NAME."));
    }

    Result<> readScript(const QStringList& arguments, const QMap<QString, QString>& variables) {
        constexpr int deepest = 8;
        const auto text = torchsetup::readText(pathOf(arguments.first()), mebibyte);
        TRY(text);
        ScriptReader inner(start_, found_);
        inner.arguments_ = arguments;
        inner.values_ = inner.exported_ = variables;
        inner.depth_ = depth_ + 1;
        return depth_ < deepest ? inner.readText(*text) : unsupported();
    }

    std::optional<QStringList> lookUp(const QString& expression) const {
        static const QRegularExpression variable(R"(\A\{?(\w+|[@*])(?::?-([^$`]*?))?\}?\z)");
        static const QRegularExpression ofScript(R"re(\A\(dirname "?\$(0|\{BASH_SOURCE\[0\]\})"?\)\z)re");
        if (expression == "(pwd)" || expression == "PWD" || expression == "{PWD}") {
            return QStringList{start_.folder};
        }
        if (expression.contains(ofScript)) {
            return QStringList{QFileInfo(arguments_.value(0)).path()};
        }
        const auto match = variable.match(expression);
        const QString name = match.captured(1);
        if (name.isEmpty() || name == "RANDOM") {
            return std::nullopt;
        }
        if (name == "@" || name == "*") {
            return arguments_.mid(1);
        }
        const QString value =
            name[0].isDigit() ? arguments_.value(name.toInt()) : values_.value(name, start_.variables.value(name));
        return value.isEmpty() ? expandShellWord(match.captured(2), false, {}) : QStringList{value};
    }

    // An assignment's value is never split.
    std::optional<QStringList> expanded(const QStringList& written) const {
        static const QRegularExpression needsShell(R"(\A([|&<]|\|\||\d>>?)\z|\A[^'"$]*([()*?]|\{.*(,|\.\.).*\}))");
        QStringList words;
        for (const QString& word : written) {
            const auto parts = expandShellWord(word, isTypedOnWindows(), std::bind_front(&ScriptReader::lookUp, this));
            if (!parts || word.contains(needsShell)) {
                return std::nullopt;
            }
            words << (isAssignment(word) ? QStringList{parts->join(' ')} : *parts);
        }
        return words;
    }

    Result<> read(Commands commands) {
        while (!commands.empty()) {
            present_ = commands.front();
            const QString word = present_.words.first();
            const size_t last = word == "for"  ? placeInBlock(commands, "done")
                                : word == "if" ? placeInBlock(commands, "fi")
                                               : 0;
            if (last == commands.size() || (last > 0 && (last < 2 || commands[last].words.size() > 1))) {
                return unsupported();
            }
            TRY(word == "for"  ? readLoop(commands.first(last))
                : word == "if" ? readCondition(commands.first(last))
                               : readSimple());
            commands = commands.subspan(last + 1);
        }
        return {};
    }

    Result<> readLoop(Commands block) {
        constexpr int mostRounds = 10000;
        const auto words = expanded(present_.words);
        if (!words || words->value(2) != "in") {
            return unsupported();
        }
        for (const QString& value : words->mid(3)) {
            values_.insert(words->at(1), value);
            TRY(++rounds_ < mostRounds ? read(block.subspan(2)) : unsupported());
        }
        return {};
    }

    // Only the test for a file or a folder, with which launchers make their log folders.
    Result<> readCondition(Commands block) {
        static const QRegularExpression test(R"(\Aif \[\[? (! )?-[def] ((?:(?! -[ao] | && | \|\| ).)+) \]\]?\z)");
        const auto match = test.match(expanded(present_.words).value_or(QStringList()).join(' '));
        if (!match.hasMatch() || placeInBlock(block, "elif") < block.size()) {
            return unsupported();
        }
        // The test is made now, but a program that runs before it may yet write that file.
        const auto isHarmless = [](const auto& each) {
            return QStringList{"if", "then", "else", "fi", "mkdir", "echo"}.contains(each.words.value(0));
        };
        if (std::ranges::count(found_, Invocation::Kind::Program, &Invocation::kind) > 0 &&
            !std::ranges::all_of(block, isHarmless)) {
            return unsupported();
        }
        const size_t otherwise = placeInBlock(block, "else");
        if (QFile::exists(pathOf(match.captured(2))) != match.hasCaptured(1)) {
            return read(block.first(otherwise).subspan(2));
        }
        return read(block.subspan(std::min(otherwise + 1, block.size())));
    }

    // Takes "> file", "2>&1" and "| tee file" off the end of the words.
    Invocation takeRedirection(QStringList& words) const {
        Invocation call{.isShownToo = words.removeAll("2>&1") > 0};
        const qsizetype start = words.indexOf(QRegularExpression(R"(&?>>?|\|)"));
        QStringList rest = start < 0 ? QStringList() : words.mid(start);
        const bool isTee = rest.value(0) == "|" && rest.removeOne("tee");
        call.appends = rest.value(0) == ">>" || (isTee && rest.removeOne("-a"));
        const auto file = expanded(rest.mid(1));
        if (file && file->size() == 1 && (isTee || rest.first() != "|")) {
            call.isShownToo = call.isShownToo || isTee || rest.first() == "&>";
            call.outputFile = file->first() == "/dev/null" ? QString() : pathOf(file->first());
            words.resize(start);
        }
        return call;
    }

    Result<> readSimple() {
        static const QRegularExpression activates(
            R"(\A((source|conda) (de)?activate\b|(source|\.) \S*(/activate|/conda\.sh|bashrc)\z|set [-+]|wait\z))");
        static const QRegularExpression ofShell(
            R"(\A(while|until|case|function|source|\.|eval|exit|read|shift|unset|do|then|else|done|fi|\[\[?|\{|rm|cp|mv)\z)");
        QStringList written = present_.words;
        Invocation call = takeRedirection(written);
        auto words = expanded(written);
        if (words && words->join(' ').contains(activates)) {
            return {};
        }
        if (!words || words->value(0).contains(ofShell)) {
            return unsupported();
        }
        const QString first = words->value(0);
        const bool exports = first == "export" || first == "set";
        if (exports || std::ranges::all_of(*words, isAssignment)) {
            assign(words->mid(exports ? 1 : 0), exports);
            return {};
        }
        if (first == "cd") {
            start_.folder = pathOf(words->value(words->value(1) == "/d" ? 2 : 1));
            return {};
        }
        call.kind = first == "echo"    ? Invocation::Kind::Echo
                    : first == "mkdir" ? Invocation::Kind::MakeFolders
                                       : Invocation::Kind::Program;
        return addWords(words->mid(first == "nohup" || first == "exec" ? 1 : 0), call);
    }

    void assign(const QStringList& words, bool exports) {
        for (const QString& word : words) {
            const QString name = word.section('=', 0, 0);
            if (word.contains('=')) {
                values_.insert(name, valueFor(word));
            }
            if (values_.contains(name) && (exports || exported_.contains(name) || start_.variables.contains(name))) {
                exported_.insert(name, values_.value(name));
            }
        }
    }

    ShellStart start_;
    std::vector<Invocation>& found_;
    QStringList arguments_; // of a script, with its own path first
    QMap<QString, QString> values_;
    QMap<QString, QString> exported_;
    ShellCommand present_;
    int depth_ = 0;
    int rounds_ = 0;
};

} // namespace

void Invocation::moveTo(const QString& newFolder) {
    const QDir before(std::exchange(folder, newFolder));
    for (QString& word : words | std::views::drop(1)) {
        if (!word.isEmpty() && QDir::isRelativePath(word) && before.exists(word)) {
            word = QDir::cleanPath(before.filePath(word));
        }
    }
    if (!outputFile.isEmpty()) {
        outputFile = before.filePath(outputFile);
    }
}

Result<std::vector<Invocation>> invocationsOfWords(const QStringList& words, const ShellStart& start) {
    if (words.size() == 1 && words.first().contains(' ') &&
        !QFile::exists(QDir(start.folder).filePath(words.first()))) {
        return invocationsOfLine(words.first(), start);
    }
    std::vector<Invocation> found;
    TRY(ScriptReader(start, found).addWords(words, {}));
    return found;
}

Result<std::vector<Invocation>> invocationsOfLine(const QString& line, const ShellStart& start) {
    // What comes along when a command is copied from a README, a notebook or a word processor.
    static const QRegularExpression prompt(R"((?m)^\s*(\$ |!|> ))");
    QString plain = QString(line).remove(prompt).replace(QChar::Nbsp, ' ').replace(u'\u3000', ' ');
    plain.replace(u'“', '"').replace(u'”', '"').replace(u'‘', '\'').replace(u'’', '\'').replace(" \\ ", " ");
    std::vector<Invocation> found;
    TRY(ScriptReader(start, found).readText(plain));
    if (found.empty()) {
        return wrongUsage("bad-command", Text::tr("The command names no program."), {});
    }
    return found;
}

} // namespace torchsetup
