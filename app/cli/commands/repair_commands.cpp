#include "base/files.h"
#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/options.h"
#include "cli/terminal_frontend.h"
#include "doctor/report.h"
#include "environment/python/private_python.h"
#include "machine/detect.h"
#include "operations/environment/check.h"
#include "operations/environment/explanation.h"
#include "operations/environment/manual_commands.h"

#include "base/text.h"

namespace torchsetup {
namespace {

void showCauses(const std::vector<Cause>& causes, const Terminal& terminal) {
    for (const Cause& cause : causes) {
        terminal.print(describeCause(cause));
    }
}

Result<> conclude(const HealthCheck& health, const MachineProfile& machine, const Arguments& arguments,
                  Terminal& terminal) {
    const Verification verification = health.whole();
    terminal.document().update(verificationToJson(health));
    showVerification(health, terminal);
    const Result<> healthy = verification.ok() ? Result<>() : Failed(errorOf(verification));
    if (!arguments.has("report")) {
        return healthy;
    }
    const QString report = makeReport(machine, health.environment.prefix, verification, terminal.log().text());
    TRY(writeFile(arguments.value("report"), report.toUtf8()));
    return healthy;
}

void showFindings(const Proposal& proposal, Terminal& terminal) {
    const HealthCheck health = proposal.health.value_or(HealthCheck()).insideRepair(!proposal.steps().empty());
    const Verification verification = health.whole();
    terminal.document() = verificationToJson(health);
    terminal.document().update(
        {{"found", causesToJson(verification.causes)}, {"steps", stepsToJson(proposal.steps())}});
    terminal.notifyAll(proposal.notes);
    if (!proposal.canStart) {
        showCauses(verification.causes, terminal);
    }
}

Result<> previewRepair(const Request& request, const Machines& machines, const Arguments& arguments, Terminal& terminal,
                       const Context& context) {
    const auto proposal = proposeRepair(request, machines, context);
    TRY(proposal);
    showFindings(*proposal, terminal);
    TRY(proposal->canStart);
    const auto healthy = conclude(proposal->health.value_or(HealthCheck()).insideRepair(!proposal->steps().empty()),
                                  machines.real, arguments, terminal);
    for (const StepInfo& step : proposal->steps()) {
        terminal.print(Text::tr("Would do: %1").arg(step.summary));
    }
    return healthy;
}

Result<> explainWithEnvironment(const QString& text, const Arguments& arguments, Terminal& terminal,
                                const Context& context) {
    const auto request = arguments.requestForEnvironment();
    TRY(request);
    const auto machines = machinesOf(arguments, context);
    TRY(machines);
    terminal.printStatus(Text::tr("Checking %1...").arg(nativePath(request->target.prefix)));
    const auto found = explainIn(text, *request, *machines, context);
    TRY(found);
    QStringList words{"repair", "--prefix", nativePath(found->request.target.prefix)};
    for (const Suggestion& option : found->options) {
        words << "--" + option.option << option.value;
    }
    for (const char* option : {"run-from", "project", "source", "pypi-index"}) {
        for (const QString& value : arguments.values(option)) {
            words << QString("--") + option << value;
        }
    }
    words.removeAll(QString());
    QStringList run;
    if (found->fixOfRun && !found->canBeRepaired()) {
        run << "run" << "--prefix" << nativePath(found->request.target.prefix) << "--" << "python"
            << nativePath(found->script);
    }
    terminal.document().update({{"causes", causesToJson(found->causes)},
                                {"repair", found->canBeRepaired() ? jsonArray(words, std::identity()) : Json()},
                                {"run", run.isEmpty() ? Json() : jsonArray(run, std::identity())}});
    showCauses(found->causes, terminal);
    terminal.notifyAll(found->repair.notes);
    if (found->canBeRepaired() || !run.isEmpty()) {
        terminal.print('\n' + Text::tr("To fix it, run: %1").arg(commandLineOf(run.isEmpty() ? words : run)));
    }
    return {};
}

} // namespace

QString describeCause(const Cause& cause) {
    QStringList lines{QString("\n%1 [%2]").arg(cause.message, cause.code), cause.evidence.section('\n', 0, 0),
                      cause.fix, cause.avoid};
    lines.removeAll(QString());
    return lines.join("\n  ");
}

QString commandLineOf(const QStringList& words) {
    QString line = "torch-setup";
    for (const QString& word : words) {
        line += ' ' + shellWord(word, hostOs);
    }
    return line;
}

void showVerification(const HealthCheck& health, const Terminal& terminal) {
    terminal.share(health);
    const Verification verification = health.whole();
    for (const Check& check : verification.checks) {
        terminal.print(QString("  %1  %2")
                           .arg(statusName(check.status).toUpper(), QString(check.detail).replace('\n', "\n        ")));
    }
    if (!verification.ok()) {
        showCauses(verification.causes, terminal);
        return;
    }
    terminal.print(health.summary());
    if (const auto& scripts = health.project.scripts; !scripts.empty()) {
        terminal.print(
            Text::tr("It was checked for: %1").arg(someOf(SourceScan{.entryPoints = scripts}.chosenFiles())));
    }
    if (const QStringList packages = health.project.missingPackages(); !packages.isEmpty()) {
        terminal.print(withFlag({Text::tr("Repair can add what is missing."), "with", packages.join(' ')}));
    }
}

Result<> runVerify(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto typed = arguments.requestForEnvironment();
    TRY(typed);
    const MachineProfile machine = detectMachine(context.catalog, context.task);
    const auto request = withIdentifiedGpu(*typed, machine, context.catalog);
    TRY(request);
    terminal.printStatus(Text::tr("Checking %1...").arg(nativePath(request->target.prefix)));
    const auto health = checkAll(*request, machine, context);
    TRY(health);
    return conclude(*health, machine, arguments, terminal);
}

Result<> runRepair(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const auto request = arguments.requestForEnvironment();
    TRY(request);
    if (!arguments.has("dry-run")) {
        TRY(terminal.checkCanAsk());
    }
    const auto machines = machinesOf(arguments, context);
    TRY(machines);
    terminal.printStatus(Text::tr("Checking %1...").arg(nativePath(request->target.prefix)));
    if (arguments.has("dry-run")) {
        return previewRepair(*request, *machines, arguments, terminal, context);
    }
    const auto show = [&](const Proposal& proposal) {
        showFindings(proposal, terminal);
        if (!proposal.health || proposal.steps().empty()) {
            return;
        }
        for (const Cause& cause : proposal.health->whole().causes) {
            terminal.printStatus(cause.message);
        }
    };
    TerminalFrontend frontend(terminal, {.show = show});
    const auto outcome = drive(repairOperation(*request, *machines), frontend, context);
    if (frontend.hasRun()) {
        terminal.document()["steps"] = stepsToJson(frontend.steps());
    }
    TRY(outcome);
    terminal.document()["failed_packages"] = failedPackagesToJson(outcome->failedPackages);
    TRY(conclude(outcome->health.value_or(HealthCheck()).insideRepair(false), machines->real, arguments, terminal));
    return outcome->verdict();
}

Result<> runExplain(const Arguments& arguments, Terminal& terminal, const Context& context) {
    terminal.document()["causes"] = Json::array();
    const auto bytes = arguments.operand() == "-" ? readStandardInput(longestErrorText)
                                                  : readFile(arguments.operand(), longestErrorText);
    TRY(bytes);
    const QString text = decodeText(*bytes);
    if (const auto note = noteOnUnreadableText(text)) {
        terminal.notify(*note);
    }
    const QStringList environments = placesNamedIn(text, context.catalog).environments;
    terminal.document()["environments"] = jsonArray(environments, nativePath);
    if (arguments.has("prefix") || arguments.has("name")) {
        return explainWithEnvironment(text, arguments, terminal, context);
    }
    const auto request = arguments.request();
    TRY(request);
    const auto causes = explainHere(text, *request, context);
    if (causes) {
        terminal.document()["causes"] = causesToJson(*causes);
        showCauses(*causes, terminal);
    }
    // It is not checked unasked, since that would run a program which outside text has named.
    if (!environments.isEmpty()) {
        terminal.print('\n' + withFlag({Text::tr("A check of the environment that the error names may find the cause."),
                                        "prefix", nativePath(environments.first())}));
    }
    return causes.map([](const auto&) {});
}

} // namespace torchsetup
