#include "cli/commands.h"
#include "cli/documents.h"
#include "python/discovery.h"
#include "setup/first_use.h"
#include "setup/kept_mirrors.h"
#include "setup/locations.h"
#include "setup/records.h"
#include "setup/removal.h"

namespace torchsetup {
namespace {

Result<> takeBack(const Arguments& arguments, Terminal& terminal, Result<Step> (*plan)(const QString&),
                  Result<> (*run)(const QString&, const Task&)) {
    const auto prefix = arguments.required("prefix");
    const auto step = terminal.checkCanAsk().and_then([&] { return prefix.and_then(plan); });
    return step.and_then([&](const Step&) { return terminal.confirm({*step}); })
        .and_then([&] { return run(*prefix, terminal.task()); })
        .map([&] {
            terminal.document()["steps"] = stepsToJson({*step});
            terminal.say(Text::tr("Done: %1").arg(step->summary));
        });
}

Json pythonToJson(const FoundPython& python) {
    const QString kind =
        QStringList{"conda-base", "conda", "venv", "python", "store-stub"}.at(static_cast<int>(python.kind));
    return {{"name", python.name()},
            {"prefix", nativePath(python.prefix)},
            {"python", nativePath(python.executable)},
            {"kind", kind},
            {"version", orNull(python.version)},
            {"bits", python.is32Bit   ? Json(32)
                     : python.version ? Json(64)
                                      : Json()},
            {"torch", orNull(python.torch)},
            {"ours", readRecord(python.prefix).value_or(EnvironmentRecord()).madeHere},
            {"problem", orNull(python.obstacle())}};
}

} // namespace

Result<> runList(const Arguments& /*arguments*/, Terminal& terminal) {
    const auto pythons = findPythons(knownEnvironments(), terminal.task());
    terminal.document()["environments"] = jsonArray(pythons, pythonToJson);
    for (const FoundPython& python : pythons) {
        terminal.say(python.name() + "  " + nativePath(python.executable) + "\n    " + python.describe());
    }
    if (pythons.empty()) {
        terminal.say(Text::tr("No Python was found."));
    }
    return terminal.task().isCancelled() ? cancelled() : Result<>();
}

Result<> runUndo(const Arguments& arguments, Terminal& terminal) {
    return takeBack(arguments, terminal, planUndo, undo);
}

Result<> runRemove(const Arguments& arguments, Terminal& terminal) {
    return takeBack(arguments, terminal, planRemoval, removeEnvironment).and_then([&] {
        terminal.document()["environments"] =
            jsonArray(findPythons(knownEnvironments(), terminal.task()), pythonToJson);
        return Result<>();
    });
}

Result<> runMirrors(const Arguments& arguments, Terminal& terminal) {
    const QString action = arguments.operand().toLower();
    if (action != "keep" && action != "reset") {
        return Arguments::misuse(Text::tr("\"%1\" is none of: %2").arg(arguments.operand(), "keep, reset"));
    }
    return arguments.required("prefix").and_then([&](const QString& prefix) {
        const auto keep = [&](const Wishes& wishes) { return keepMirrorsIn(prefix, wishes, terminal.task()); };
        return (action == "keep" ? arguments.wishes().and_then(keep) : takeBackMirrors(prefix)).map([&] {
            terminal.document()["kept"] = hasKeptMirrors(environmentFolderOf(prefix));
        });
    });
}

Result<> runOpen(const Arguments& arguments, Terminal& terminal) {
    const QString what = arguments.operand().toLower();
    const QString folder = folderOfProject(arguments.value("project"));
    return arguments.required("prefix")
        .map(tidyPath)
        .and_then(Environment::open)
        .and_then([&](const Environment& environment) -> Result<> {
            if (what == "terminal") {
                return openTerminalIn(environment, folder);
            }
            if (what == "example") {
                return runExample(environment, terminal.task()).map([&](const QString& output) {
                    terminal.document()["output"] = output;
                    terminal.say(output);
                });
            }
            for (const Editor& editor : findEditors()) {
                if (editor.id == what) {
                    const QStringList steps =
                        stepsToSelect(editor, environment.kind, !condaActivation(environment).isEmpty());
                    terminal.document()["instructions"] = jsonArray(steps, std::identity());
                    terminal.say(steps.join('\n') + '\n' + nativePath(environment.python()));
                    return openInEditor(editor, environment, folder);
                }
            }
            return Arguments::misuse(
                Text::tr("\"%1\" is none of: %2").arg(arguments.operand(), "terminal, example, vscode, pycharm"));
        });
}

} // namespace torchsetup
