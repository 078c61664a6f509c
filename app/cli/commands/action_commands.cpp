#include "base/files.h"
#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/terminal_frontend.h"
#include "operations/action.h"

namespace torchsetup {
namespace {

Result<Action> actionOf(Action::Kind kind, const Arguments& arguments) {
    const auto request = kind == Action::Kind::Clean ? arguments.request() : arguments.requestForEnvironment();
    TRY(request);
    if (kind == Action::Kind::Export || kind == Action::Kind::Clone) {
        TRY(arguments.required("out"));
    }
    Action action{kind, *request, arguments.value("out"), arguments.has("keep-undo")};
    if (kind == Action::Kind::Fetch) {
        action.request.workload.models = arguments.operands().isEmpty() ? QStringList{"all"} : arguments.operands();
    } else {
        action.request.workload.packages = arguments.operands();
    }
    return action;
}

void showModelsOnDisk(const std::vector<ListedModel>& models, const Terminal& terminal) {
    for (const ListedModel& model : models) {
        if (!model.isChosen) {
            terminal.print(
                model.canBeChosen
                    ? Text::tr("This model stays unless you name it: %1").arg(model.describe()) + " (--model)"
                    : Text::tr("This model stays, since Torch Setup did not download it: %1").arg(model.describe()));
        }
    }
}

void showActionsPlan(const Action& action, const Proposal& proposal, Terminal& terminal) {
    Json& document = terminal.document();
    document.update({{"steps", stepsToJson(proposal.steps())}, {"notes", Json::array()}});
    if (action.needsMachine()) {
        document.update({{"build", proposal.build() ? buildToJson(*proposal.build()) : Json()},
                         {"prefix", nativePath(proposal.target.prefix)},
                         {"packages", packagesToJson(proposal.packages)}});
    } else if (action.kind == Action::Kind::Export) {
        document.update({{"file", nativePath(tidyPath(action.out))},
                         {"requirements", jsonArray(proposal.requirements, std::identity())}});
    } else if (action.kind == Action::Kind::Clean) {
        document.update({{"freed_bytes", proposal.freedBytes}, {"models", modelsToJson(proposal.models)}});
        showModelsOnDisk(proposal.models, terminal);
    } else if (action.kind == Action::Kind::Fetch) {
        const auto toJson = [](const RemoteFile& file) {
            return Json{{"name", file.name.section('/', -1)},
                        {"path", nativePath(file.localCopy)},
                        {"size", orNull(file.size)},
                        {"sha256", orNull(file.sha256)}};
        };
        document.update({{"models", modelsToJson(proposal.models)}, {"files", jsonArray(proposal.modelFiles, toJson)}});
    }
    terminal.notifyAll(proposal.notes);
}

Result<> previewAction(const Action& action, const Machines& machines, Terminal& terminal, const Context& context) {
    const auto proposal = proposeAction(action, machines, context);
    TRY(proposal);
    showActionsPlan(action, *proposal, terminal);
    TRY(proposal->canStart);
    const PlanView view = proposal->view();
    for (const StepInfo& step : view.steps) {
        terminal.print(Text::tr("Would do: %1").arg(step.summary));
    }
    for (const QString& line : view.packageLines()) {
        terminal.print("  " + line);
    }
    if (view.steps.empty()) {
        terminal.print(action.describeNothingToDo(*proposal));
    }
    return {};
}

Result<> runAction(Action::Kind kind, const Arguments& arguments, Terminal& terminal, const Context& context) {
    const bool asks = kind != Action::Kind::Export && !arguments.has("dry-run");
    if (asks) {
        TRY(terminal.checkCanAsk());
    }
    const auto action = actionOf(kind, arguments);
    TRY(action);
    const auto machines = action->needsMachine() ? machinesOf(arguments, context) : Machines();
    TRY(machines);
    if (arguments.has("dry-run")) {
        return previewAction(*action, *machines, terminal, context);
    }
    const auto show = [&](const Proposal& proposal) { showActionsPlan(*action, proposal, terminal); };
    const bool isBrief = kind == Action::Kind::Remove || kind == Action::Kind::Undo || kind == Action::Kind::Clean;
    TerminalFrontend frontend(terminal, {.show = show, .asks = asks, .isBrief = isBrief});
    const auto outcome = drive(actionOperation(*action, *machines), frontend, context);
    TRY(outcome);
    terminal.document()["steps"] = stepsToJson(frontend.steps());
    if (kind == Action::Kind::Clean) {
        terminal.document()["freed_bytes"] = outcome->freedBytes;
    }
    if (outcome->health) {
        terminal.document().update({{"build", buildToJson(outcome->build)},
                                    {"failed_packages", failedPackagesToJson(outcome->failedPackages)},
                                    {"verification", verificationToJson(*outcome->health)}});
        showVerification(*outcome->health, terminal);
    }
    TRY(outcome->verdict());
    for (const StepInfo& step : isBrief ? frontend.steps() : std::vector<StepInfo>()) {
        terminal.print(Text::tr("Done: %1").arg(step.summary));
    }
    terminal.print(frontend.steps().empty() ? action->describeNothingToDo(frontend.lastProposal())
                                            : action->describe(*outcome));
    return {};
}

} // namespace

Result<> runAdd(const Arguments& arguments, Terminal& terminal, const Context& context) {
    return runAction(Action::Kind::Add, arguments, terminal, context);
}

Result<> runFetch(const Arguments& arguments, Terminal& terminal, const Context& context) {
    return runAction(Action::Kind::Fetch, arguments, terminal, context);
}

Result<> runUpgrade(const Arguments& arguments, Terminal& terminal, const Context& context) {
    return runAction(Action::Kind::Upgrade, arguments, terminal, context);
}

Result<> runExport(const Arguments& arguments, Terminal& terminal, const Context& context) {
    return runAction(Action::Kind::Export, arguments, terminal, context);
}

Result<> runClone(const Arguments& arguments, Terminal& terminal, const Context& context) {
    return runAction(Action::Kind::Clone, arguments, terminal, context);
}

Result<> runClean(const Arguments& arguments, Terminal& terminal, const Context& context) {
    return runAction(Action::Kind::Clean, arguments, terminal, context);
}

Result<> runUndo(const Arguments& arguments, Terminal& terminal, const Context& context) {
    return runAction(Action::Kind::Undo, arguments, terminal, context);
}

Result<> runRemove(const Arguments& arguments, Terminal& terminal, const Context& context) {
    TRY(runAction(Action::Kind::Remove, arguments, terminal, context));
    terminal.document()["environments"] = jsonArray(examineEnvironments(false, context.task), overviewToJson);
    return {};
}

} // namespace torchsetup
