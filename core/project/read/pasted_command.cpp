#include "project/read/pasted_command.h"

#include "base/credentials.h"
#include "base/text.h"
#include "base/try.h"
#include "project/read/requirements_txt.h"

#include <QDir>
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
    return wrongUsage("bad-package",
                      Text::tr("\"%1\" is not the name of a package, with or without a version.")
                          .arg(withoutCredentials(word).left(120)),
                      Text::tr("Give names such as d2l==1.0.3, or one pip install or conda install command."));
}

Result<> addNamedFile(Project& project, const ReadContext& reading, bool isEditable, const QString& path) {
    if (reading.folder.isEmpty() && !path.contains("://")) {
        return wrongUsage("bad-package", Text::tr("That command installs from %1.").arg(path),
                          Text::tr("Give that file or folder as the project instead."));
    }
    if (isEditable) {
        return addRequirement(project, reading, path, true) ? Result<>() : notUnderstood(path);
    }
    return RequirementsReader(project, reading).addFile(QDir(reading.folder).filePath(path));
}

Result<> addWords(Project& project, const ReadContext& reading, QStringList words, bool isPip) {
    static const QStringList takingAValue =
        QString("-c --channel -n --name -p --prefix --trusted-host --timeout --default-timeout --proxy --retries "
                "--cache-dir -t --target --upgrade-strategy --progress-bar --use-feature --use-deprecated "
                "--no-binary --only-binary --config-settings --global-option --install-option --cert --root --src "
                "--log --python --torch-backend --solver --clone")
            .split(' ');
    static const QStringList indexOptions{"-i", "--index-url", "--extra-index-url", "-f", "--find-links"};
    while (!words.isEmpty()) {
        const QString word = words.takeFirst();
        // pip's -I is not its -i.
        const QString option = word == "-I" ? word : word.section('=', 0, 0).toLower();
        const auto value = [&] {
            return word.contains('=') || words.isEmpty() ? word.section('=', 1) : words.takeFirst();
        };
        const bool isEditable = isPip && (option == "-e" || option == "--editable");
        if (isEditable || option == "-r" || option == "--requirement" || option == "--file") {
            TRY(addNamedFile(project, reading, isEditable, value()));
        } else if (isPip && indexOptions.contains(option)) {
            addIndex(project, reading, option, value());
        } else if (isPip && (word == "-c" || option == "--constraint")) {
            project.unheeded << "--constraint " + value();
        } else if (takingAValue.contains(option)) {
            value();
        } else if (!word.startsWith('-') &&
                   !(isPip ? addRequirement(project, reading, word) : addCondaSpec(project, reading, word))) {
            return notUnderstood(word);
        }
    }
    return {};
}

// Spaces around a comparison are not between two packages.
QStringList wordsOf(QString text) {
    static const QRegularExpression spacedSign(R"(\s*([=<>~!]=|[<>])\s*(?=\d))");
    static const QRegularExpression commaBeforeName(R"(,\s*(?=[A-Za-z](?![^\[]*\]))|,\s*\z)");
    static const QRegularExpression spacedAt(R"(\s*@\s+(?=[A-Za-z+]+:))");
    text.replace(spacedAt, "@");
    return QProcess::splitCommand(text.replace(spacedSign, R"(\1)").replace(commaBeforeName, " ").replace('\'', '"'));
}

} // namespace

bool looksLikeCommand(const QString& text) {
    return normalisePunctuation(text).contains(installCommand());
}

Result<> addPastedCommands(Project& project, const ReadContext& reading, const QString& text) {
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
        TRY(addWords(project, reading, match.hasMatch() ? wordsOf(line.mid(match.capturedEnd())) : QStringList(),
                     match.hasCaptured(1)));
    }
    return {};
}

Result<> addPackageNames(Project& project, const ReadContext& reading, const QString& text) {
    if (looksLikeCommand(text)) {
        return addPastedCommands(project, reading, text);
    }
    // The spaces and commas in the path of a file that exists part no packages.
    const bool isOnePath = QFileInfo::exists(text.trimmed());
    const QStringList words =
        isOnePath ? QStringList{text.trimmed()} : wordsOf(normalisePunctuation(text).replace(u'\u3001', ' '));
    for (const QString& word : words) {
        if (!addRequirement(project, reading, word)) {
            return notUnderstood(word);
        }
    }
    return {};
}

} // namespace torchsetup
