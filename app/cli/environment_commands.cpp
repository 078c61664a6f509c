#include "base/files.h"
#include "base/try.h"
#include "cli/commands.h"
#include "cli/documents.h"
#include "cli/terminal_frontend.h"
#include "environment/integration/mirror_settings.h"
#include "environment/inventory/overview.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "operations/upkeep/launch.h"
#include "operations/upkeep/plan_removal.h"

namespace torchsetup {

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
            const QStringList steps =
                stepsToSelect(editor, environment->kind, !condaActivation(*environment, context.catalog).isEmpty());
            terminal.document()["instructions"] = jsonArray(steps, std::identity());
            terminal.print(steps.join('\n') + '\n' + nativePath(environment->python()));
            return openInEditor(editor, *environment, folder);
        }
    }
    return misuse(
        Text::tr("\"%1\" is none of: %2").arg(arguments.operand(), "terminal, jupyter, example, vscode, pycharm"));
}

} // namespace torchsetup
