#include "operations/run/run_loop.h"

#include "base/try.h"
#include "environment/change/journal.h"
#include "environment/change/lock.h"
#include "environment/inventory/records.h"
#include "environment/python/private_python.h"
#include "launch/script_variables.h"
#include "operations/environment/explanation.h"
#include "operations/run/headway.h"
#include "operations/run/observe_scene.h"
#include "operations/run/plan_fix.h"

#include <QUuid>

#include <ranges>

namespace torchsetup {
namespace {

constexpr size_t mostAttempts = 20;
constexpr double secondsOfLongRun = 300;

// A plan may leave out a package, or loosen a bound that it cannot meet. A fix needs exactly that package or bound, so
// such a plan is refused.
Result<> checkBrings(const Fix& fix, const Proposal& proposal) {
    TRY(proposal.canStart);
    if (const auto& failed = proposal.plan->known.failedPackages; !failed.empty()) {
        return Failed(Error{.message = failed.front().reason});
    }
    const auto isLoosened = [&](const Note& note) {
        return note.code == "pins-moved" && note.message.contains(nameOfRequirement(fix.packages.first()));
    };
    if (fix.movesVersions && !fix.packages.isEmpty() && std::ranges::any_of(proposal.notes, isLoosened)) {
        return Failed(Error{.message = Text::tr("No such version works with this PyTorch and this Python.")});
    }
    return {};
}

class RunLoop {
public:
    RunLoop(const RunRequest& run, Environment environment, RunFrontend& frontend, const Context& context)
        : run_(run), environment_(std::move(environment)), frontend_(frontend), context_(context),
          project_(projectAround(run.folder, run.request, environment_)), request_(run.request) {
        request_.target = {.prefix = environment_.prefix, .scriptFolder = run.folder};
        request_.workload = {.builders = run.request.workload.builders, .prebuilt = run.request.workload.prebuilt};
        request_.series = QUuid::createUuid().toString(QUuid::Id128);
    }

    Result<RunReport> run() {
        TRY(attempt());
        report_.standing = report_.attempts.back().diagnosis;
        if (const auto mended = mend(); !mended) {
            report_.error = mended.error();
        }
        report_.canBeUndone = changesInJournal() > 0;
        if (report_.canBeUndone) {
            // What cannot be freed now is freed by the next change.
            std::ignore = whileLocked(environment_.prefix,
                                      [&] { return Journal(environment_.prefix).discardAllBut(request_.series); });
        }
        return report_;
    }

private:
    // A fix that is in place, and that may still have to be taken back.
    struct Trial {
        Diagnosis before;
        size_t attempt = 0;
        qsizetype changesBefore = 0; // in the journal
    };

    bool hasEnded() const { return report_.attempts.back().exitStatus == 0 || context_.task.isCancelled(); }
    qsizetype changesInJournal() const { return Journal(environment_.prefix).countOf(request_.series); }

    // Empty while no fix has moved the script.
    QString folderOfFixes() const {
        for (const RunAttempt& each : std::views::reverse(report_.attempts)) {
            for (const RunChange& change : each.changes) {
                if (!change.isTakenBack && change.fix.kind == Fix::Kind::Folder) {
                    return change.fix.folder;
                }
            }
        }
        return {};
    }

    Result<> attempt() {
        const QProcessEnvironment variables = variablesForScripts(environment_, project_, context_.task);
        const ShellStart start{run_.folder, variables};
        auto invocations =
            run_.words.isEmpty() ? invocationsOfLine(run_.line, start) : invocationsOfWords(run_.words, start);
        TRY(invocations);
        if (const QString folder = folderOfFixes(); !folder.isEmpty()) {
            for (Invocation& each : *invocations) {
                if (each.kind == Invocation::Kind::Program) {
                    each.moveTo(folder);
                }
            }
        }
        frontend_.begin();
        const auto end = runInvocations(*invocations, environment_, variables, frontend_.console(), context_.task);
        TRY(end);
        duration_ = end->duration;
        report_.attempts.push_back({end->exitStatus});
        if (hasEnded()) {
            return {};
        }
        if (!machines_) {
            machines_ = run_.findMachines().value_or(Machines());
        }
        Scene scene = observeScene(request_, environment_, project_, machines_->chosenFor, context_);
        scene.workingFolder = end->folder;
        scene.command = run_.line + run_.words.join(' ');
        Diagnosis& diagnosis = report_.attempts.back().diagnosis = diagnoseFailure(end->output, scene, context_);
        fitAdviceTo(machines_->chosenFor, context_.catalog, diagnosis);
        frontend_.showFailure(diagnosis);
        return {};
    }

    Result<> mend() {
        while (!hasEnded() && report_.attempts.size() < mostAttempts) {
            const Trial trial{report_.standing, report_.attempts.size() - 1, changesInJournal()};
            const auto fix = applyNextFix();
            TRY(fix);
            if (!*fix && unsure_.empty()) {
                return {};
            }
            if (!*fix) {
                TRY(takeBackUnsure());
                continue;
            }
            if (!mayRestart()) {
                report_.awaitsRestart = true;
                return {};
            }
            TRY(attempt());
            const Diagnosis& now = report_.attempts.back().diagnosis;
            const Headway headway =
                hasEnded() ? Headway::Further : headwayOf(trial.before, now, **fix, context_.catalog.fixes);
            report_.standing = now;
            unsure_.push_back(trial);
            if (headway == Headway::None) {
                TRY(takeBackUnsure());
            } else if (headway == Headway::Further) {
                unsure_.clear();
            }
        }
        while (!unsure_.empty()) {
            TRY(takeBackUnsure());
        }
        return {};
    }

    bool mayRestart() {
        const qint64 seconds = std::chrono::duration_cast<std::chrono::seconds>(duration_).count();
        return std::chrono::duration<double>(duration_).count() < secondsOfLongRun * timeoutScale() ||
               frontend_.approveRestart(Text::tr("The script ran for %1 before it failed, and a new start may "
                                                 "overwrite its results. Run it again?")
                                            .arg(formatDuration(seconds)));
    }

    // The bounds of earlier fixes still hold, or a later one could bring their faults back.
    Request requestFor(const Fix& fix) const {
        Request request = request_;
        QStringList names;
        std::ranges::transform(fix.packages, std::back_inserter(names), nameOfRequirement);
        for (const RunAttempt& each : std::views::reverse(report_.attempts)) {
            for (const RunChange& change : each.changes) {
                const QString bound = change.fix.packages.value(0);
                if (!change.isTakenBack && change.fix.movesVersions && !bound.isEmpty() &&
                    !names.contains(nameOfRequirement(bound))) {
                    request.workload.packages << bound;
                    names << nameOfRequirement(bound);
                }
            }
        }
        return request;
    }

    // Returns nothing when every remaining fix is impossible or declined.
    Result<std::optional<Fix>> applyNextFix() {
        for (const Fix& fix : report_.standing.fixes) {
            if (tried_.contains(fix.key())) {
                continue;
            }
            tried_ << fix.key();
            const auto applied = frontend_.canApprove(fix) ? apply(fix) : false;
            TRY(applied);
            if (*applied) {
                return fix;
            }
        }
        return std::nullopt;
    }

    Result<bool> giveUpOn(const Fix& fix, const Error& error) {
        if (context_.task.isCancelled()) {
            return cancelled();
        }
        frontend_.tell(Text::tr("This fix is not possible here: %1").arg(fix.summary) + '\n' + error.message +
                       (error.detail.count('\n') < 4 ? '\n' + error.detail : QString()));
        return false;
    }

    Result<bool> apply(const Fix& fix) {
        // It changes no file, and holds for this run alone.
        if (fix.kind == Fix::Kind::Folder) {
            const bool isApproved = frontend_.approve(fix, {.steps = {{"change-folder", fix.summary}}});
            if (isApproved) {
                report_.attempts.back().changes.push_back({fix});
            }
            return isApproved;
        }
        if (fix.kind != Fix::Kind::Variables && fix.kind != Fix::Kind::Edits) {
            frontend_.tell(Text::tr("Working out this fix: %1").arg(fix.summary));
        }
        Request request = requestFor(fix);
        if (fix.kind == Fix::Kind::Packages) {
            if (const auto supplied = frontend_.supply(fix, request, context_); !supplied) {
                const bool isDeclined = supplied.error().isCancelled() && !context_.task.isCancelled();
                return isDeclined ? false : giveUpOn(fix, supplied.error());
            }
        }
        Operation operation = fixOperation(fix, request, project_, machines_.value());
        const auto proposal = withoutExceptions([&] { return operation.propose({}, context_); });
        if (const auto possible = proposal.and_then(std::bind_front(checkBrings, fix)); !possible) {
            return giveUpOn(fix, possible.error());
        }
        if (proposal->steps().empty()) {
            frontend_.tell(Text::tr("That would change nothing here."));
            dropAdviceToRepair(report_.standing.causes, {});
            return false;
        }
        if (!frontend_.approve(fix, proposal->view())) {
            return false;
        }
        operation.agreed = *proposal;
        const qsizetype before = changesInJournal();
        const auto outcome = drive(operation, frontend_.changes(), context_);
        if (!outcome || !outcome->failedPackages.empty() ||
            (fix.kind == Fix::Kind::Models && outcome->optionalStepError)) {
            TRY(takeBackTo(before));
            return giveUpOn(fix, outcome ? outcome->verdict().error() : outcome.error());
        }
        report_.attempts.back().changes.push_back({fix, proposal->packages});
        return true;
    }

    Result<> takeBackTo(qsizetype changes) {
        const QString& prefix = environment_.prefix;
        while (changesInJournal() > changes) {
            TRY(whileLocked(prefix, [&] { return Journal(prefix, context_.task.stoppedBy({})).undoLatest(); }));
            forgetResult(prefix);
        }
        return {};
    }

    Result<> takeBackUnsure() {
        const Trial trial = unsure_.back();
        unsure_.pop_back();
        RunChange& change = report_.attempts[trial.attempt].changes.back();
        TRY(takeBackTo(trial.changesBefore));
        change.isTakenBack = true;
        report_.standing = trial.before;
        frontend_.tell(
            Text::tr("This fix did not get the script further, and was taken back: %1").arg(change.fix.summary));
        return {};
    }

    const RunRequest& run_;
    Environment environment_;
    RunFrontend& frontend_;
    const Context& context_;
    QString project_;
    Request request_; // of each fix
    std::optional<Machines> machines_;
    RunReport report_;
    std::chrono::milliseconds duration_{};
    QSet<QString> tried_;
    std::vector<Trial> unsure_;
};

} // namespace

Result<RunReport> runAndMend(const RunRequest& run, RunFrontend& frontend, const Context& context) {
    const auto environment = openEnvironmentOf(tidyPath(run.request.target.prefix), context.catalog);
    TRY(environment);
    for (const QString& project : run.request.workload.projects) {
        if (const QFileInfo given(tidyPath(project)); !given.exists() || given.suffix().toLower() == "zip") {
            return wrongUsage("not-a-project-folder", Text::tr("There is no folder %1.").arg(nativePath(project)),
                              Text::tr("Give the folder that holds the project's files."));
        }
    }
    return withoutExceptions([&] { return RunLoop(run, *environment, frontend, context).run(); });
}

} // namespace torchsetup
