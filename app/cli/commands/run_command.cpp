#include "base/try.h"
#include "cli/commands/commands.h"
#include "cli/documents.h"
#include "cli/terminal_frontend.h"
#include "operations/remote/survey.h"
#include "operations/run/plan_fix.h"
#include "operations/run/run_loop.h"
#include "system/console.h"

#include <QDir>

namespace torchsetup {
namespace {

// The command's own output has stdout, so all that we say goes to stderr.
class RunInTerminal final : public RunFrontend {
public:
    RunInTerminal(const Arguments& arguments, Terminal& terminal)
        : arguments_(arguments), terminal_(terminal), changes_(terminal, {}) {}

    Console console() override {
        Console console = terminal_.console();
        console.passesOutput = !arguments_.has("json");
        console.show = [](const QByteArray& bytes) { writeOutput(stderr, bytes); };
        return console;
    }

    void begin() override {
        rewindInput();
        if (std::exchange(hasRun_, true)) {
            tell(Text::tr("Running it again..."));
        }
    }

    void showFailure(const Diagnosis& diagnosis) override {
        if (diagnosis.causes.empty() && !diagnosis.traceback.isEmpty()) {
            tell(diagnosis.notRecognised().message + Text::gap() + diagnosis.notRecognised().hint);
        }
        for (const Cause& cause : diagnosis.causes) {
            terminal_.printStatus(describeCause(cause));
        }
    }

    void tell(const QString& sentence) override { terminal_.printStatus('\n' + sentence.trimmed()); }

    bool canApprove(const Fix& fix) override {
        const QString flag = flagThatAllows(fix);
        if (terminal_.canAsk() || (arguments_.has("yes") && arguments_.has(flag))) {
            return true;
        }
        showEdits(fix);
        tell(Text::tr("Not done: %1").arg(fix.summary) + Text::gap() +
             Text::tr("To allow it, add %1.").arg(flag == "yes" ? "--yes" : "--yes --" + flag));
        return false;
    }

    bool approve(const Fix& fix, const PlanView& view) override {
        tell(Text::tr("The fix: %1").arg(fix.summary));
        showEdits(fix);
        terminal_.notifyAll(view.notes);
        const QString flag = flagThatAllows(fix);
        if (flag == "yes" && arguments_.has("yes")) {
            terminal_.printStatus("  " + view.packageLines().join("\n  "));
        }
        if (flag == "yes") {
            return terminal_.confirms(view);
        }
        return arguments_.has(flag) || terminal_.asks(Text::tr("Go ahead?"));
    }

    Result<> supply(const Fix& fix, Request& request, const Context& context) override {
        if (!terminal_.canBeSupplied() || (!request.sources.offline && reachesAnIndex(request, context))) {
            return {};
        }
        const auto wanted = requestWith(fix, request);
        TRY(wanted);
        tell(Text::tr("The fix: %1").arg(fix.summary));
        return terminal_.askForPackages(*wanted).map(
            [&](const QString& folder) { request.sources = {.torch = {folder}, .offline = true}; });
    }

    bool approveRestart(const QString& question) override { return terminal_.asks(question); }
    Frontend& changes() override { return changes_; }

private:
    // --yes alone neither edits the user's files nor lets a model file run code.
    static QString flagThatAllows(const Fix& fix) {
        return fix.kind == Fix::Kind::Edits ? "edit-source" : fix.trustsModelFiles() ? "trust-model-files" : "yes";
    }

    void showEdits(const Fix& fix) {
        for (const FileEdit& edit : fix.edits) {
            terminal_.printStatus(edit.diff());
        }
    }

    const Arguments& arguments_;
    Terminal& terminal_;
    TerminalFrontend changes_;
    bool hasRun_ = false;
};

Json fixToJson(const Fix& fix) {
    const auto editToJson = [](const FileEdit& edit) {
        return Json{{"file", nativePath(edit.path)}, {"diff", edit.diff()}};
    };
    Json variables = Json::object();
    for (const auto& [name, value] : fix.variables.asKeyValueRange()) {
        variables[name.toStdString()] = value;
    }
    return {{"summary", fix.summary},
            {"requirements", jsonArray(fix.packages, std::identity())},
            {"models", jsonArray(fix.models, std::identity())},
            {"variables", variables},
            {"folder", orNull(nativePath(fix.folder))},
            {"edits", jsonArray(fix.edits, editToJson)}};
}

Json attemptToJson(const RunAttempt& attempt) {
    const auto changeToJson = [](const RunChange& change) {
        Json json = fixToJson(change.fix);
        json.update({{"packages", packagesToJson(change.packages)}, {"taken_back", change.isTakenBack}});
        return json;
    };
    return {{"exit_status", attempt.exitStatus},
            {"causes", causesToJson(attempt.diagnosis.causes)},
            {"place", orNull(attempt.diagnosis.place())},
            {"fixes", jsonArray(attempt.diagnosis.fixes, fixToJson)},
            {"changes", jsonArray(attempt.changes, changeToJson)}};
}

} // namespace

Result<> runRun(const Arguments& arguments, Terminal& terminal, const Context& context) {
    terminal.document()["attempts"] = Json::array();
    const auto request = arguments.requestForRun();
    TRY(request);
    RunInTerminal frontend(arguments, terminal);
    const auto findMachines = [&] { return machinesOf(arguments, context); };
    TRY(arguments.has("machine") ? findMachines().map([](const Machines&) {}) : Result<>());
    const auto report =
        runAndMend({*request, QDir::currentPath(), arguments.line().isEmpty() ? arguments.operands() : QStringList(),
                    arguments.line(), findMachines},
                   frontend, context);
    TRY(report);
    terminal.document()["attempts"] = jsonArray(report->attempts, attemptToJson);
    terminal.document()["can_be_undone"] = report->canBeUndone;
    terminal.setExitStatus(report->attempts.back().exitStatus);
    if (report->awaitsRestart) {
        frontend.tell(Text::tr("The fix is in place. The script had run for long, so it was not started again: that "
                               "might overwrite its results."));
    }
    if (report->canBeUndone && arguments.line().isEmpty()) {
        frontend.tell(Text::tr("One undo takes back all that this run has changed: %1")
                          .arg(commandLineOf({"undo", "--prefix", nativePath(request->target.prefix)})));
    }
    return report->error ? Failed(*report->error) : Result<>();
}

} // namespace torchsetup
