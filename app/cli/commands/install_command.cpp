#include "base/text.h"
#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/terminal_frontend.h"
#include "environment/cache/cache.h"
#include "environment/integration/guard.h"
#include "operations/environment/manual_commands.h"
#include "operations/full_proposal.h"
#include "operations/upkeep/launch.h"
#include "operations/upkeep/plan_removal.h"

namespace torchsetup {
namespace {

void offerToClearCache(const QString& cache, bool wasAsked, Terminal& terminal) {
    const QString size = formatBytes(cacheSize(cache));
    if (!wasAsked &&
        !terminal.agreesTo(
            Text::tr(
                "Delete the downloaded files (%1)? If you keep them, the next install need not download them again.")
                .arg(size))) {
        terminal.print(Text::tr("The downloaded files (%1) are kept in %2").arg(size, nativePath(cache)));
    } else if (const auto cleared = clearCache(cache, terminal.task()); !cleared) {
        terminal.notify({cleared.error().code, Note::Level::Warning, cleared.error().message});
    }
}

Result<> showInstallation(const Outcome& outcome, Terminal& terminal, const Catalog& catalog) {
    const HealthCheck health = outcome.health.value_or(HealthCheck());
    const Environment& environment = health.environment;
    const QString activation = condaActivation(environment, catalog);
    terminal.document().update({{"build", buildToJson(outcome.build)},
                                {"prefix", nativePath(environment.prefix)},
                                {"python", nativePath(environment.python())},
                                {"activate", orNull(activation)},
                                {"project", orNull(nativePath(outcome.choices.project))},
                                {"failed_packages", failedPackagesToJson(outcome.failedPackages)},
                                {"verification", verificationToJson(health)}});
    showVerification(health, terminal);
    if (!health.verification.ok()) {
        return outcome.verdict();
    }
    terminal.print(Text::tr("Start its Python with: %1").arg(commandToStart(environment)));
    if (!activation.isEmpty()) {
        terminal.print(Text::tr("Or activate it with: %1").arg(activation));
    }
    if (const auto& scripts = health.project.scripts; health.project.isReady() && !scripts.empty()) {
        terminal.print(Text::tr("Then, in %1, run: %2")
                           .arg(nativePath(folderOfProject(outcome.choices.project)), scripts.front().command));
    }
    if (isGuarded(environment.prefix)) {
        terminal.print(guardAdvice());
    }
    return outcome.verdict();
}

// It edits a file of the user's, so --yes does not answer it.
bool agreesToEnvsDirs(const Request& request, Os os, Terminal& terminal, const Catalog& catalog) {
    if (!terminal.isInteractive()) {
        return false;
    }
    const Target target = chooseTarget(request, {catalog, terminal.task()}, os).value_or(Target());
    if (!target.couldBeNamed) {
        return false;
    }
    terminal.notifyAll(target.notes());
    return terminal.agreesTo(Text::tr("Add it to envs_dirs in your .condarc?"));
}

Result<Operation> operationFor(const Arguments& arguments, Terminal& terminal, const Context& context) {
    TRY(terminal.checkCanAsk());
    auto request = arguments.request();
    TRY(request);
    const auto machines = machinesOf(arguments, context);
    TRY(machines);
    request->target.addEnvsDir = request->target.addEnvsDir ||
                                 agreesToEnvsDirs(*request, machines->chosenFor.targetOs(), terminal, context.catalog);
    Operation operation = installOperation(*request, *machines);
    if (terminal.isInteractive()) {
        operation.propose = [propose = operation.propose](const Outcome& soFar, const Context& inner) {
            return proposeInFull([&] { return propose(soFar, inner); }, inner);
        };
    }
    return operation;
}

} // namespace

Result<> runInstall(const Arguments& arguments, Terminal& terminal, const Context& context) {
    // An early failure goes through drive too, so that --report records it.
    const auto planned = operationFor(arguments, terminal, context);
    Operation operation = planned ? *planned : operationOf(failureOf(planned));
    operation.reportFolder = arguments.value("report");
    const auto show = [&](const Proposal& proposal) {
        showChoice(proposal, arguments.request().value_or(Request()), operation.machine, terminal, context.catalog);
        if (proposal.canStart && proposal.build()) {
            terminal.printStatus(tableOf(proposal.view()));
        }
    };
    TerminalFrontend frontend(terminal, {.show = show});
    const auto outcome = drive(operation, frontend, context);
    if (frontend.hasRun()) {
        terminal.document()["steps"] = stepsToJson(frontend.steps());
    }
    TRY(outcome);
    showModels(frontend.lastProposal().view(), terminal);
    TRY(showInstallation(*outcome, terminal, context.catalog));
    offerToClearCache(outcome->cacheFolder, arguments.has("clear-cache"), terminal);
    return {};
}

} // namespace torchsetup
