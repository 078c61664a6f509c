#include "cli/options.h"

#include "base/text.h"

namespace torchsetup {

QList<QCommandLineOption> everyOption() {
    QList<QCommandLineOption> options;
    for (const RequestOption& option : requestOptions()) {
        options.append({option.flag, option.help, option.valueName});
    }
    return options +
           QList<QCommandLineOption>{
               {"from",
                Text::tr(
                    "Read saved output of nvidia-smi or collect_env, or nvcuda64.dll, and probe nothing. Repeatable."),
                "FILE"},
               {"machine", Text::tr("Choose for the computer in this profile or saved nvidia-smi output."), "FILE"},
               {"out", Text::tr("Where the result goes."), "PATH"},
               {"card-os", Text::tr("The system of those computers: windows (the default) or linux."), "OS"},
               {"app", Text::tr("The folder of Torch Setup for Windows, when this is the Linux program."), "DIR"},
               {"ssh", Text::tr("Do it on that Linux computer. HOST may be a name from your SSH settings."),
                "[USER@]HOST"},
               {"ssh-config", Text::tr("A file of SSH settings, in place of your usual one."), "FILE"},
               {"wsl", Text::tr("Do it in that WSL distribution."), "NAME"},
               {"all", Text::tr("List every build, with the reason where it cannot work.")},
               {"links", Text::tr("Print only the addresses of the torch wheels.")},
               {"clear-cache", Text::tr("Delete the downloaded files at the end.")},
               {"debug", Text::tr("Take the build for debugging, which only Windows has.")},
               {"keep-undo", Text::tr("Keep the old files that an undo needs.")},
               {"edit-source", Text::tr("Also allow the edits of the project's files that are shown.")},
               {"with-code", Text::tr("Put the project's own files into the bundle too.")},
               {"dry-run", Text::tr("Show what would be done, and change nothing.")},
               {"report",
                Text::tr("For install, a folder for this computer's result; otherwise a file for a Markdown report."),
                "PATH"},
               {"json", Text::tr("Print one JSON document; progress goes to stderr.")},
               {"yes", Text::tr("Do not ask.")},
               {"language", Text::tr("en or zh."), "LANGUAGE"},
               {QStringList{"h", "help"}, Text::tr("Show this help.")},
           };
}

QStringList flagsOf(RequestOption::Group group) {
    QStringList flags;
    for (const RequestOption& option : requestOptions()) {
        if (option.group == group) {
            flags << option.flag;
        }
    }
    return flags;
}

QString withFlag(const Suggestion& suggestion) {
    if (suggestion.option.isEmpty()) {
        return suggestion.text;
    }
    const QString value = suggestion.value.contains(' ') ? '"' + suggestion.value + '"' : suggestion.value;
    const bool hasFullStop = suggestion.text.endsWith('.') || suggestion.text.endsWith(u'\u3002');
    return QString(suggestion.text)
        .insert(suggestion.text.size() - (hasFullStop ? 1 : 0),
                " (--" + QString(suggestion.option + ' ' + value).trimmed() + ')');
}

QString withSuggestions(const Note& note) {
    return QString(note.message + Text::gap() + joinAlternatives(note.suggestions, withFlag)).trimmed();
}

} // namespace torchsetup
