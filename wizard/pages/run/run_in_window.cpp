#include "pages/run/run_in_window.h"

#include "base/credentials.h"

namespace torchsetup {
namespace {

QString describePlan(const PlanView& view) {
    QStringList lines;
    for (const Note& note : view.notes) {
        if (note.level == Note::Level::Warning) {
            lines << note.message;
        }
    }
    if (view.downloadBytes > 0) {
        lines << Text::tr("Downloads: %1").arg(formatBytes(view.downloadBytes));
    }
    lines << view.packageLines();
    std::ranges::transform(view.steps, std::back_inserter(lines),
                           [](const StepInfo& step) { return QString("- " + step.summary); });
    return withoutCredentials(lines.join('\n'));
}

// As far as the page shows it.
RunReport reportOf(const JobEnd& end) {
    RunReport report{.error = end.result ? std::nullopt : std::optional(end.result.error()),
                     .canBeUndone = end.document.at("can_be_undone")};
    for (const Json& attempt : end.document.at("attempts")) {
        report.attempts.push_back({attempt.at("exit_status")});
        report.standing = {};
        for (const Json& cause : attempt.at("causes")) {
            report.standing.causes.push_back(
                {cause.at("code"), cause.at("message"), cause.at("fix"), {}, textField(cause, "evidence")});
        }
    }
    return report;
}

} // namespace

RunInWindow::News RunInWindow::takeNews() {
    const std::scoped_lock lock(mutex_);
    News news = std::exchange(news_, {.activity = news_.activity});
    if (progress_) {
        const Progress::Status status = progress_->status();
        news.activity = Text::tr("Getting ready: %1%").arg(static_cast<int>(100 * status.fraction)) + "  " +
                        (status.downloads.source.isEmpty() ? status.activity : status.downloads.describe());
    }
    return news;
}

void RunInWindow::type(const QString& line) {
    const std::scoped_lock lock(mutex_);
    input_ += line.toUtf8() + '\n';
}

void RunInWindow::answer(bool isYes) {
    const std::scoped_lock lock(mutex_);
    answer_ = isYes;
}

Result<RunReport> RunInWindow::run(const RunRequest& request, const Context& context) {
    task_ = context.task;
    return runAndMend(request, *this, context);
}

Result<RunReport> RunInWindow::runThere(const std::shared_ptr<RemoteComputer>& computer, const RunRequest& request,
                                        const Context& context) {
    task_ = context.task;
    task_.notify = [this](const Note& note) { tell(note.message); };
    RemoteWork work{.command = "run", .request = request.request, .line = request.line};
    work.request.workload.projects.removeAll(QString());
    const JobListener listener{
        .status =
            [this](const QString& text) {
                toldThere_ << text.trimmed();
                addOutput("\n[Torch Setup] " + text.trimmed().toUtf8() + '\n');
            },
        .output =
            [this](const QByteArray& bytes, bool) {
                toldThere_.clear();
                addOutput(bytes);
            },
        .ask = [this](const QString& question) { return ask({question, toldThere_.join('\n'), Text::tr("&Yes")}); },
        .takeInput = console().takeInput};
    std::optional<JobEnd> end;
    const auto outcome = drive(remoteOperation(computer, work, listener, [&](const JobEnd& ended) { end = ended; }),
                               *this, {context.catalog, task_});
    if (!end || end->document.value("attempts", Json::array()).empty()) {
        return outcome ? cancelled() : failureOf(outcome);
    }
    return reportOf(*end);
}

void RunInWindow::addOutput(const QByteArray& bytes) {
    constexpr qsizetype mostBytes = 256 * 1024; // a script can write faster than a window draws
    const std::scoped_lock lock(mutex_);
    news_.output += bytes;
    if (news_.output.size() > mostBytes) {
        news_.output = news_.output.last(mostBytes / 2);
    }
}

Console RunInWindow::console() {
    return {.isTerminal = false,
            .passesOutput = false,
            .show = [this](const QByteArray& bytes) { addOutput(bytes); },
            .takeInput =
                [this] {
                    const std::scoped_lock lock(mutex_);
                    return std::exchange(input_, {});
                }};
}

void RunInWindow::begin() {
    const std::scoped_lock lock(mutex_);
    news_ = {.output = news_.output, .hasBegun = true};
    input_.clear();
}

void RunInWindow::showFailure(const Diagnosis& diagnosis) {
    const std::scoped_lock lock(mutex_);
    news_.failure = diagnosis;
}

void RunInWindow::tell(const QString& sentence) {
    addOutput("\n[Torch Setup] " + withoutCredentials(sentence).trimmed().toUtf8() + '\n');
    const std::scoped_lock lock(mutex_);
    news_.activity = sentence.section('\n', 0, 0);
}

bool RunInWindow::ask(const Question& question) {
    std::unique_lock lock(mutex_);
    answer_.reset();
    news_.question = question;
    news_.activity.clear();
    // Polled, so that closing the window never waits for an answer.
    for (bool goesOn = true; goesOn && !answer_;) {
        lock.unlock();
        goesOn = task_.sleep(std::chrono::milliseconds(50));
        lock.lock();
    }
    return answer_.value_or(false);
}

bool RunInWindow::approve(const Fix& fix, const PlanView& view) {
    QStringList diffs;
    std::ranges::transform(fix.edits, std::back_inserter(diffs), &FileEdit::diff);
    const bool isYes = ask({Text::tr("The fix: %1").arg(fix.summary),
                            fix.kind == Fix::Kind::Edits                                        ? diffs.join('\n')
                            : fix.kind == Fix::Kind::Variables || fix.kind == Fix::Kind::Folder ? QString()
                                                                                                : describePlan(view),
                            fix.kind == Fix::Kind::Edits ? Text::tr("&Edit my files, and run again")
                                                         : Text::tr("Fi&x it, and run again")});
    if (isYes) {
        tell(Text::tr("The fix: %1").arg(fix.summary));
    }
    return isYes;
}

bool RunInWindow::approveRestart(const QString& question) {
    return ask({question, {}, Text::tr("Run it a&gain")});
}

bool RunInWindow::approve(const PlanView& view) {
    return ask({toldThere_.isEmpty() ? Text::tr("The plan has changed.") : toldThere_.last(), describePlan(view),
                Text::tr("Fi&x it, and run again")});
}

void RunInWindow::watch(std::shared_ptr<Progress> progress) {
    const std::scoped_lock lock(mutex_);
    progress_ = std::move(progress);
    news_.activity.clear();
}

} // namespace torchsetup
