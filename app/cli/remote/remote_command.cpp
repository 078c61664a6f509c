#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/terminal_frontend.h"
#include "operations/remote/open_there.h"
#include "operations/remote/remote_operation.h"
#include "remote/wsl.h"
#include "system/console.h"

#include <QDir>

namespace torchsetup {
namespace {

Result<RemoteAddress> addressIn(const Arguments& arguments) {
    if (arguments.has("ssh") == arguments.has("wsl") || (arguments.has("wsl") && arguments.has("ssh-config"))) {
        return misuse(Text::tr("Give either --ssh or --wsl. --ssh-config goes only with --ssh."));
    }
    for (const char* option : {"machine", "from", "report", "install-driver", "driver-file"}) {
        if (arguments.has(option)) {
            return misuse(Text::tr("--%1 does not go with another computer.").arg(option));
        }
    }
    return arguments.has("wsl") ? wslAddress(arguments.value("wsl"))
                                : parseSshAddress(arguments.value("ssh"), arguments.value("ssh-config"));
}

// --yes answers neither question.
AskLogin askingIn(Terminal& terminal) {
    if (!terminal.canAsk() && qEnvironmentVariableIsSet("SSH_ASKPASS")) {
        return {};
    }
    return [&terminal](const LoginQuestion& question, const Task&) -> Result<QString> {
        if (question.isAboutHostKey()) {
            if (terminal.asks(question.describeKey() + '\n' + Text::tr("Go ahead?"))) {
                return "yes";
            }
            return fail("host-key-unknown", question.describeKey(),
                        Text::tr("To accept it, run this command in a terminal and answer yes."));
        }
        if (!terminal.canAsk()) {
            return fail("password-needed",
                        Text::tr("That computer asks for a password, and there is no terminal to ask on."),
                        Text::tr("Run this command in a terminal, or set up an SSH key."));
        }
        const auto secret = terminal.asksSecret(question.text);
        return secret ? Result<QString>(*secret) : cancelled();
    };
}

JobListener listenerFor(Terminal& terminal, const Arguments& arguments, bool runsScript) {
    JobListener listener{.print = [&terminal](const QString& text) { terminal.print(text); },
                         .status = [&terminal](const QString& text) { terminal.printStatus(text); },
                         .output =
                             [passes = !arguments.has("json")](const QByteArray& bytes, bool isStdout) {
                                 writeOutput(isStdout && passes ? stdout : stderr, bytes);
                             },
                         .ask = [&terminal](const QString& question) { return terminal.asks(question); }};
    if (runsScript) {
        listener.takeInput = [&terminal] { return terminal.takeInput(); };
        listener.hasInputEnded = [&terminal] { return terminal.hasInputEnded(); };
    }
    return listener;
}

Result<> takeOver(const JobEnd& end, Terminal& terminal) {
    terminal.document() = end.document;
    if (end.exitStatus) {
        terminal.setExitStatus(*end.exitStatus);
    }
    return end.result;
}

Result<> openRemotely(RemoteComputer& computer, const Request& request, const QString& what, Terminal& terminal) {
    if (what == "terminal") {
        return openTerminalThere(computer, request, terminal.task());
    }
    if (what != "vscode") {
        return misuse(Text::tr("\"%1\" is none of: %2").arg(what, "terminal, vscode"));
    }
    const auto steps = openVsCodeThere(computer, request, terminal.task());
    TRY(steps);
    terminal.document()["instructions"] = jsonArray(*steps, std::identity());
    terminal.print(steps->join('\n'));
    return {};
}

Result<> showSuppliedPlan(const QString& command, const Proposal& proposal, const Arguments& arguments,
                          Terminal& terminal, const Catalog& catalog) {
    terminal.notifyAll(proposal.notes);
    if (command == "plan") {
        return showPlan(proposal, arguments, terminal, catalog);
    }
    terminal.document()["steps"] = stepsToJson(proposal.steps());
    for (const StepInfo& step : proposal.steps()) {
        terminal.print(Text::tr("Would do: %1").arg(step.summary));
    }
    return proposal.canStart;
}

} // namespace

Result<> runRemotely(const QString& command, const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto address = addressIn(arguments);
    TRY(address);
    const auto request = arguments.request();
    TRY(request);
    const bool runs = command == "run";
    const bool needsEnvironment = QStringList{"verify", "repair", "add", "open", "undo", "remove"}.contains(command);
    TRY(needsEnvironment ? checkNamesEnvironment(request->target) : Result<>());
    const auto computer = std::make_shared<RemoteComputer>(*address, askingIn(terminal));
    if (command == "open") {
        return openRemotely(*computer, *request, arguments.operand().toLower(), terminal);
    }
    RemoteWork work{command,          *request, arguments.wordsForJob(), {}, runs ? QDir::currentPath() : QString(),
                    terminal.canAsk()};
    if (command == "add") {
        work.request.workload.packages = arguments.operands();
    }
    const JobListener listener = listenerFor(terminal, arguments, runs);
    TerminalFrontend frontend(terminal, {.show = [&](const Proposal& proposal) {
                                  terminal.notifyAll(proposal.notes);
                                  // The job there prints its own.
                                  if (command == "install" && proposal.canStart && !proposal.plan->steps.empty()) {
                                      terminal.printStatus(tableOf(proposal.view()));
                                  }
                              }});
    if (!QStringList{"install", "add", "repair", "run"}.contains(command) || arguments.has("dry-run")) {
        const auto answer = askRemotely(computer, work, listener, frontend, context);
        TRY(answer);
        const auto* proposal = std::get_if<Proposal>(&*answer);
        return proposal != nullptr ? showSuppliedPlan(command, *proposal, arguments, terminal, context.catalog)
                                   : takeOver(std::get<JobEnd>(*answer), terminal);
    }
    TRY(runs ? Result<>() : terminal.checkCanAsk());
    std::optional<JobEnd> end;
    const auto outcome =
        drive(remoteOperation(computer, work, listener, [&](const JobEnd& ended) { end = ended; }), frontend, context);
    return end ? takeOver(*end, terminal) : outcome.map([](const Outcome&) {});
}

} // namespace torchsetup
