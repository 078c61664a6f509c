#include "project/read/pasted_command.h"

#include "base/text.h"
#include "project/read/entries.h"

#include <QProcess>
#include <QRegularExpression>

namespace torchsetup {
namespace {

// Whatever stands before it is a prompt, or python -m.
const QRegularExpression& installCommand() {
    static const QRegularExpression command(
        R"(\b(?:(pip[\d.]*)|conda|(?:micro)?mamba)(?:\.exe)?\s+(?:install|create)\b)",
        QRegularExpression::CaseInsensitiveOption);
    return command;
}

Failed notUnderstood(const QString& word) {
    return wrongUsage("bad-package", Text::tr("\"%1\" is not a package or a version pin.").arg(word.left(120)),
                      Text::tr("Give names such as d2l==1.0.3, or one pip install or conda install command."));
}

Result<> addWords(Project& project, const PackageFacts& facts, QStringList words, bool isPip) {
    static const QStringList takingAValue{
        "-c",        "--channel",         "-n",      "--name",    "-p",          "--prefix", "--trusted-host",
        "--timeout", "--default-timeout", "--proxy", "--retries", "--cache-dir", "-t",       "--target"};
    static const QStringList indexOptions{"-i", "--index-url", "--extra-index-url", "-f", "--find-links"};
    while (!words.isEmpty()) {
        const QString word = words.takeFirst();
        const QString option = word.section('=', 0, 0).toLower();
        const auto value = [&] {
            return word.contains('=') || words.isEmpty() ? word.section('=', 1) : words.takeFirst();
        };
        if (option == "-r" || option == "--requirement" || option == "--file" || option == "-e") {
            return wrongUsage("bad-package", Text::tr("That command installs from %1.").arg(value()),
                              Text::tr("Give that file or folder as the project instead."));
        }
        if (isPip && indexOptions.contains(option)) {
            addIndex(project, option, value());
        } else if (takingAValue.contains(option)) {
            value();
        } else if (!word.startsWith('-') &&
                   !(isPip ? addRequirement(project, facts, word) : addCondaSpec(project, facts, word))) {
            return notUnderstood(word);
        }
    }
    return {};
}

// Spaces around a comparison are not between two packages.
QStringList wordsOf(QString text) {
    static const QRegularExpression spacedSign(R"(\s*([=<>~!]=|[<>])\s*(?=\d))");
    static const QRegularExpression commaBeforeName(R"(,\s*(?=[A-Za-z](?![^\[]*\]))|,\s*\z)");
    return QProcess::splitCommand(text.replace(spacedSign, R"(\1)").replace(commaBeforeName, " ").replace('\'', '"'));
}

} // namespace

bool looksLikeCommand(const QString& text) {
    return normalisePunctuation(text).contains(installCommand());
}

Result<> addPastedCommands(Project& project, const PackageFacts& facts, const QString& text) {
    static const QRegularExpression continuation(R"([\\^`][ \t]*\n)");
    static const QRegularExpression comment(R"((^|\s)#.*)");
    static const QRegularExpression separator(R"(\n|&&)");
    if (!looksLikeCommand(text)) {
        return notUnderstood(text.simplified());
    }
    for (const QString& line : normalisePunctuation(text).replace(continuation, " ").remove(comment).split(separator)) {
        const auto match = installCommand().match(line);
        if (!match.hasMatch() && !line.trimmed().isEmpty() && !line.contains("activate")) {
            return notUnderstood(line.simplified());
        }
        const auto added =
            addWords(project, facts, match.hasMatch() ? wordsOf(line.mid(match.capturedEnd())) : QStringList(),
                     match.hasCaptured(1));
        if (!added) {
            return added;
        }
    }
    return {};
}

Result<> addPackageNames(Project& project, const PackageFacts& facts, const QString& text) {
    if (looksLikeCommand(text)) {
        return addPastedCommands(project, facts, text);
    }
    for (const QString& word : wordsOf(normalisePunctuation(text).replace(u'\u3001', ' '))) {
        if (!addRequirement(project, facts, word)) {
            return notUnderstood(word);
        }
    }
    return {};
}

} // namespace torchsetup
