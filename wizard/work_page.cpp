#include "work_page.h"

#include "setup/locations.h"

#include <QWizard>

namespace torchsetup {

WorkPage::WorkPage(Session& session)
    : Page(session, {}, {}), pause_(newButton({}, "pause",
                                              [this] {
                                                  run_->isPaused = !run_->isPaused;
                                                  refresh();
                                              })),
      retry_(newButton(Text::tr("&Try again"), "retry", [this] { enter(); })), log_(newTextView(Text::tr("Log"), 170)) {
    error_->setObjectName("failure");
    figures_->setObjectName("figures");
    log_->setLineWrapMode(QPlainTextEdit::NoWrap);
    connect(&timer_, &QTimer::timeout, this, [this] { refresh(); });
    for (QWidget* widget : QList<QWidget*>{error_, newRow({retry_}, true), bar_, newRow({figures_, pause_}), steps_,
                                           new Disclosure(Text::tr("Show the log"), "showLog", log_)}) {
        add(widget);
    }
}

void WorkPage::enter() {
    Session& shared = session();
    const auto repairPlan = shared.goal == Goal::Repair ? shared.repairPlan : std::nullopt;
    const Plan plan = shared.plan.value_or(Plan());
    setHeading(repairPlan ? Text::tr("Repairing") : Text::tr("Download and install"),
               Text::tr("You can use the computer meanwhile. An interrupted download goes on from where it stopped."));
    run_ = std::make_shared<Run>(repairPlan ? repairPlan->steps : plan.steps());
    shared.cacheFolder =
        repairPlan ? cacheFolderForExisting(repairPlan->checkup.environment.prefix) : cacheFolderFor(plan.prefix);
    shared.log.keepInFile();
    isCancelling_ = false;
    error_->hide();
    retry_->hide();
    bar_->show();
    setMayGoBack(false);

    const auto work = [run = run_, plan, repairPlan, machine = shared.machine.value_or(MachineProfile())](Task task) {
        task.isPaused = [run] { return run->isPaused.load(); };
        task.tell = [run, log = task.log](const Note& note) {
            log(note.message);
            const std::scoped_lock lock(run->mutex);
            run->notes.push_back(note);
        };
        if (repairPlan) {
            return repair(*repairPlan, machine, run->status, task).map([&](const Verification& after) {
                return Checkup{repairPlan->checkup.environment, after};
            });
        }
        return install(plan, machine, run->status, task).map([](const Installation& done) {
            return Checkup{done.environment, done.verification};
        });
    };
    worker().run(work, [this](const Result<Checkup>& outcome) { finish(outcome); });
    timer_.start(std::chrono::milliseconds(250));
    refresh();
}

void WorkPage::cancel(std::function<void()> then) {
    afterCancel_ = std::move(then);
    isCancelling_ = true;
    worker().cancel();
    refresh();
}

// QWizard offers Back unless the page before is a commit page.
void WorkPage::setMayGoBack(bool mayGoBack) {
    wizard()->page(session().goal == Goal::Repair ? CheckupId : LocationId)->setCommitPage(!mayGoBack);
    setReady(false);
}

void WorkPage::showOnTaskbar(TaskbarState state, double fraction) {
    showTaskbarProgress(window()->winId(), state, fraction);
}

void WorkPage::refresh() {
    QStringList lines;
    bool isDownloading = false;
    for (const Step& step : run_->status.steps()) {
        const bool isRunning = step.state == Step::State::Running;
        lines << QString(step.state == Step::State::Done ? u'√'
                         : isRunning                     ? (isWorking() ? u'●' : u'×')
                                                         : u'○') +
                     "  " + step.summary;
        isDownloading = isDownloading || (isRunning && step.id.startsWith("download"));
    }
    steps_->setText(lines.join('\n'));

    const DownloadProgress progress = run_->status.downloads().read();
    isDownloading = isDownloading && isWorking() && !isCancelling_ && progress.totalBytes > 0;
    constexpr int resolution = 1000;
    const double fraction =
        isDownloading ? static_cast<double>(progress.doneBytes) / static_cast<double>(progress.totalBytes) : 0;
    bar_->setRange(0, isDownloading ? resolution : 0);
    bar_->setValue(static_cast<int>(fraction * resolution));
    const bool isPaused = run_->isPaused;
    if (isDownloading) {
        figures_->setText(
            isPaused
                ? Text::tr("Paused at %1").arg(DownloadProgress{progress.doneBytes, progress.totalBytes}.describe())
                : progress.describe());
    } else {
        figures_->setText(isCancelling_ ? Text::tr("Stopping and cleaning up...")
                                        : Text::tr("This can take a few minutes."));
    }
    figures_->setVisible(isWorking());
    pause_->setText(isPaused ? Text::tr("&Resume") : Text::tr("&Pause"));
    pause_->setVisible(isDownloading || (isPaused && isWorking()));
    showOnTaskbar(isPaused        ? TaskbarState::Paused
                  : isDownloading ? TaskbarState::Running
                                  : TaskbarState::Busy,
                  fraction);

    if (const QStringList fresh = session().log.linesFrom(logLinesShown_); !fresh.isEmpty()) {
        logLinesShown_ += fresh.size();
        log_->appendPlainText(fresh.join('\n'));
    }
}

void WorkPage::finish(const Result<Checkup>& outcome) {
    timer_.stop();
    if (!outcome) {
        session().log.add(outcome.error().message + '\n' + outcome.error().detail);
    }
    refresh();
    showOnTaskbar(outcome || outcome.error().isCancelled() ? TaskbarState::Idle : TaskbarState::Failed, 1);
    if (afterCancel_) {
        std::exchange(afterCancel_, {})();
    } else if (outcome) {
        session().outcome = *outcome;
        session().notes = run_->notes;
        setCommitPage(true);
        setReady(true);
        wizard()->next();
    } else {
        error_->present(outcome.error());
        bar_->hide();
        retry_->show();
        retry_->setFocus();
        setMayGoBack(true);
    }
}

} // namespace torchsetup
