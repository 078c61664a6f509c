#include "operations/remote/open_there.h"

#include "base/try.h"
#include "environment/integration/editors.h"
#include "remote/wsl.h"
#include "system/programs.h"

#include <QProcess>
#include <QUrl>

namespace torchsetup {

Result<> openTerminalThere(RemoteComputer& computer, const Request& request, const Task& task) {
    const auto site = computer.siteOf(request, task);
    TRY(site);
    TRY(computer.call(
        {{"type", "terminal"}, {"prefix", site->prefix}, {"folder", site->project.isEmpty() ? "~" : site->project}},
        task));
    const QStringList shell{"bash", "--rcfile", QString(remoteProgramFolder) + "/terminal.sh"};
    auto command = computer.address().isWsl() ? wslCommand(computer.address(), shell) : sshTo(computer.address());
    TRY(command);
    QStringList words =
        computer.address().isWsl() ? command->arguments : QStringList{"-t"} + command->arguments + shell;
    for (QString& word : words) {
        word = word.contains(' ') ? '"' + word + '"' : word;
    }
    if (!openTerminal({command->program, words.join(' '), {}, true})) {
        return fail("no-terminal", Text::tr("No terminal could be opened."),
                    Text::tr("Open one yourself, and run this in it: %1")
                        .arg(QFileInfo(command->program).baseName() + ' ' + words.join(' ')));
    }
    return {};
}

Result<QStringList> openVsCodeThere(RemoteComputer& computer, const Request& request, const Task& task) {
    const auto survey = computer.survey(task);
    TRY(survey);
    const auto site = computer.siteOf(request, task);
    TRY(site);
    const RemoteAddress& address = computer.address();
    const QString folder = site->project.isEmpty() ? survey->program.section("/.cache/", 0, 0) : site->project;
    const QString authority = address.isWsl() ? "wsl+" + address.name : "ssh-remote+" + address.shown();
    const Editor editor = findEditors().front();
    const QString uri = "vscode-remote://" + authority + QUrl::toPercentEncoding(folder, "/");
    if (editor.program.isEmpty() || !QProcess::startDetached(editor.program, {"--folder-uri", uri})) {
        return fail("editor-not-found", Text::tr("%1 was not found, or could not be started.").arg(editor.name),
                    Text::tr("Start it yourself, and select this environment's Python there."));
    }
    QStringList told{
        Text::tr("VS Code needs its extension \"%1\" for this.").arg(address.isWsl() ? "WSL" : "Remote - SSH")};
    if (survey->machine.glibc && *survey->machine.glibc < Version(2, 28)) {
        told << Text::tr("VS Code 1.99 and later cannot connect to a Linux this old. Use 1.98, or the terminal.");
    }
    return told + stepsToSelect(editor, EnvironmentKind::Conda, false) + QStringList{site->prefix + "/bin/python"};
}

} // namespace torchsetup
