#include "base/language.h"
#include "base/text.h"
#include "base/try.h"
#include "catalog/load.h"
#include "cli/commands/command_table.h"
#include "cli/commands/commands.h"
#include "cli/options.h"
#include "cli/remote/serve.h"
#include "environment/cache/learnt_releases.h"
#include "machine/probes/driver_api.h"
#include "machine/profile_json.h"
#include "nvidia/cudnn.h"
#include "operations/startup.h"
#include "remote/ssh.h"
#include "system/console.h"
#include "system/question_pipe.h"

#include <QDir>

namespace torchsetup {
namespace {

QString overview() {
    QString text = "torch-setup COMMAND [--json] [--language en|zh] ...\n\n";
    for (const CommandEntry& command : commands()) {
        text += "  " + command.name.leftJustified(10) + command.summary + '\n';
    }
    return text + '\n' + Text::tr("Run \"torch-setup COMMAND --help\" for the options.");
}

// What follows "--" belongs to the user's own command.
QStringList ownWords(const QStringList& words) {
    return words.mid(0, words.indexOf("--"));
}

// The command is the first word that is neither an option nor the value of --language.
QString takeCommandName(QStringList& words) {
    for (qsizetype index = 0; index < ownWords(words).size(); ++index) {
        if (!words[index].startsWith('-') && words.value(index - 1) != "--language") {
            return words.takeAt(index);
        }
    }
    return {};
}

// Read before the rest, so that complaints about the rest are in that language.
QString languageIn(const QStringList& words) {
    const qsizetype index = words.lastIndexOf(QRegularExpression("--language(=.*)?"));
    if (index < 0) {
        return {};
    }
    return words[index].contains('=') ? words[index].section('=', 1) : words.value(index + 1);
}

Result<> runCommand(const CommandEntry& command, const QStringList& words, Terminal& terminal) {
    Arguments arguments(command.options, command.operand);
    TRY(arguments.parse(words));
    if (arguments.has("help")) {
        terminal.print(QString("torch-setup %1 %2\n%3\n\n%4")
                           .arg(command.name, command.operand, command.summary, arguments.help()));
        return {};
    }
    const auto catalog = loadCatalog().map(withRememberedReleases);
    TRY(catalog);
    if (arguments.has("ssh") || arguments.has("ssh-config") || arguments.has("wsl")) {
        return runRemotely(command.name, arguments, terminal, {*catalog, terminal.task()});
    }
    return command.run(arguments, terminal, {*catalog, terminal.task()});
}

Result<> dispatch(QStringList words, Terminal& terminal) {
    TRY(useLanguage(languageIn(ownWords(words))));
    const QString name = takeCommandName(words);
    if (name.isEmpty() && words.contains("--version")) {
        terminal.document()["version"] = TORCH_SETUP_VERSION;
        terminal.print("Torch Setup " TORCH_SETUP_VERSION);
        return {};
    }
    if (name == "help" || (name.isEmpty() && (words.contains("--help") || words.contains("-h")))) {
        terminal.print(overview());
        return {};
    }
    for (const CommandEntry& command : commands()) {
        if (command.name == name) {
            return runCommand(command, words, terminal);
        }
    }
    return wrongUsage("wrong-usage",
                      name.isEmpty() ? Text::tr("No command was given.")
                                     : Text::tr("\"%1\" is not a command.").arg(name),
                      overview());
}

int run(const QStringList& words) {
    startUp();
    if (words.value(0) == driverProbeCommand) {
        writeText(stdout, jsonBytes(profileToJson(askDriverLibrary(words.value(1)))));
        return 0;
    }
    if (words.value(0) == placeCudnnCommand) {
        return placeCudnn(QDir::cleanPath(words.value(1)), QDir::cleanPath(words.value(2))) ? 0 : 1;
    }
    // ssh starts us with its question as the one argument.
    if (const QString pipe = qEnvironmentVariable(askpassVariable); !pipe.isEmpty()) {
        const auto answer = QuestionPipe::ask(pipe, words.join(' ').toUtf8() + '\n');
        writeOutput(stdout, answer.value_or(QByteArray()));
        return answer ? 0 : 1;
    }
    if (words.value(0) == "serve") {
        return words.value(1) == "--job" ? runJob(words.value(2)) : serve(languageIn(words));
    }
    Terminal terminal(ownWords(words).contains("--json"), ownWords(words).contains("--yes"));
    return terminal.finish(withoutExceptions([&] { return dispatch(words, terminal); }));
}

} // namespace
} // namespace torchsetup

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    // From Qt, because argv loses Chinese characters on Windows.
    return torchsetup::run(QCoreApplication::arguments().mid(1));
}
