#include "base/files.h"
#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/terminal_frontend.h"
#include "environment/integration/mirror_settings.h"
#include "environment/inventory/overview.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "operations/upkeep/launch.h"
#include "operations/upkeep/open_editor.h"
#include "operations/upkeep/plan_removal.h"

namespace torchsetup {
namespace {

Result<> openEditor(const Editor& editor, const Environment& environment, const QString& folder,
                    const Arguments& arguments, Terminal& terminal, const Context& context) {
    const QString question = questionBeforeOpening(editor, environment, folder);
    const bool selects =
        question.isEmpty() || arguments.has("yes") || terminal.agreesTo(question + Text::gap() + Text::tr("Go ahead?"));
    if (!selects) {
        terminal.notify({"interpreter-kept", Note::Level::Info,
                         Text::tr("The interpreter that you chose for this folder stays. To replace it, add --yes.")});
    }
    const auto told = openProjectIn(editor, environment, folder, selects, context.catalog);
    const QStringList steps = told.value_or(
        stepsToSelect(editor, environment.kind, !condaActivation(environment, context.catalog).isEmpty()));
    terminal.document()["instructions"] = jsonArray(steps, std::identity());
    terminal.print(steps.join('\n') + '\n' + nativePath(environment.python()));
    return told.map([](const QStringList&) {});
}

} // namespace

Result<> runList(const Arguments& /*arguments*/, Terminal& terminal, const Context& context) {
    const auto environments = examineEnvironments(true, context.task);
    if (context.task.isCancelled()) {
        return cancelled();
    }
    terminal.document()["environments"] = jsonArray(environments, overviewToJson);
    for (const EnvironmentOverview& each : environments) {
        QStringList lines{each.python.name() + "  " + nativePath(each.python.executable),
                          each.python.describe() +
                              (each.bytes ? Text::tr(", ") + formatBytes(*each.bytes) : QString())};
        if (!each.project.isEmpty()) {
            lines << Text::tr("Project: %1").arg(nativePath(each.project));
        }
        if (each.last) {
            lines << each.describeLastResult(context.catalog);
        }
        terminal.print(lines.join("\n    "));
    }
    if (environments.empty()) {
        terminal.print(Text::tr("No Python was found."));
    }
    return {};
}

Result<> runMirrors(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const QString action = arguments.operand().toLower();
    if (action != "keep" && action != "reset") {
        return misuse(Text::tr("\"%1\" is none of: %2").arg(arguments.operand(), "keep, reset"));
    }
    const auto request = arguments.requestForEnvironment();
    TRY(request);
    const QString& prefix = request->target.prefix;
    const auto proposal =
        action == "keep" ? proposeKeepingMirrors(*request, context.catalog) : proposeResettingMirrors(prefix);
    TerminalFrontend frontend(terminal, {.asks = false, .isBrief = true});
    TRY(drive(operationOf(proposal), frontend, context));
    terminal.document()["kept"] = hasKeptMirrors(environmentFolderOf(prefix));
    return {};
}

Result<> runOpen(const Arguments& arguments, Terminal& terminal, const Context& context) {
    const QString what = arguments.operand().toLower();
    const auto request = arguments.requestForEnvironment();
    TRY(request);
    const auto environment = Environment::open(tidyPath(request->target.prefix));
    TRY(environment);
    const QString folder = folderOfProject(request->workload.projects.value(0, projectOf(environment->prefix)));
    if (what == "terminal") {
        return openTerminalIn(*environment, folder);
    }
    if (what == "jupyter") {
        return openJupyterIn(*environment, folder);
    }
    if (what == "example") {
        const auto output = runExample(*environment, context);
        TRY(output);
        terminal.document()["output"] = *output;
        terminal.print(*output);
        return {};
    }
    for (const Editor& editor : findEditors()) {
        if (editor.id == what) {
            return openEditor(editor, *environment, folder, arguments, terminal, context);
        }
    }
    return misuse(
        Text::tr("\"%1\" is none of: %2").arg(arguments.operand(), "terminal, jupyter, example, vscode, pycharm"));
}

} // namespace torchsetup
