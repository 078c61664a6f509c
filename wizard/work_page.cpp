#include "work_page.h"

#include "setup/pc_result.h"
#include "setup/unfinished.h"

#include <QWizard>

namespace torchsetup {

WorkPage::WorkPage(Session& session)
    : Page(session, {}, {}), pause_(newButton({}, "pause",
                                              [this] {
                                                  run_->isPaused = !run_->isPaused;
                                                  refresh();
                                              })),
      retry_(newButton(Text::tr("&Try again"), "retry", [this] { enter(); })), log_(newTextView(Text::tr("Log"), 170)) {
    banner_->setObjectName("failure");
    figures_->setObjectName("figures");
    log_->setLineWrapMode(QPlainTextEdit::NoWrap);
    connect(&timer_, &QTimer::timeout, this, [this] { refresh(); });
    for (QWidget* widget : QList<QWidget*>{banner_, newRow({retry_}, true), bar_, newRow({figures_, pause_}), steps_,
                                           new Disclosure(Text::tr("Show the log"), "showLog", log_)}) {
        add(widget);
    }
}

void WorkPage::begin(const QString& heading, std::vector<Step> steps) {
    setHeading(heading,
               Text::tr("You can use the computer meanwhile. An interrupted download goes on from where it stopped."));
    run_ = std::make_shared<Run>(std::move(steps));
    session().log.keepInFile();
    isCancelling_ = false;
    banner_->hide();
    retry_->hide();
    bar_->show();
    setMayGoBack(false);
}

template <class Work, class Done>
void WorkPage::start(Work work, Done done) {
    worker().run(
        [run = run_, work](Task task) {
            task.isPaused = [run] { return run->isPaused.load(); };
            task.tell = [run, log = task.log](const Note& note) {
                log(note.message);
                const std::scoped_lock lock(run->mutex);
                run->notes.push_back(note);
            };
            return work(run->status, task);
        },
        done);
    timer_.start(std::chrono::milliseconds(250));
    refresh();
}

void WorkPage::enter() {
    const Session& shared = session();
    const MachineProfile machine = shared.machine.value_or(MachineProfile());
    const auto done = [this](const auto& result) { finish(result); };
    if (shared.goal == Goal::MakeBundle && shared.bundlePlan) {
        begin(Text::tr("Making the bundle"), shared.bundlePlan->steps());
        start([plan = *shared.bundlePlan](Status& status, const Task& task) { return makeBundle(plan, status, task); },
              done);
    } else if (shared.goal == Goal::Repair && shared.repairPlan) {
        begin(Text::tr("Repairing"), shared.repairPlan->steps);
        start([plan = *shared.repairPlan, machine](Status& status,
                                                   const Task& task) { return repair(plan, machine, status, task); },
              done);
    } else if (shared.plan) {
        begin(shared.plan->bundle ? Text::tr("Installing") : Text::tr("Download and install"), shared.plan->steps());
        Wishes wishes = shared.wishes;
        wishes.prefix = shared.plan->place.prefix;
        saveUnfinished({Unfinished::Stage::Install, wishes}, false);
        start(
            [plan = *shared.plan, machine, wishes, report = shared.reportFolder](Status& status, const Task& task) {
                const auto outcome = install(plan, machine, status, task);
                if (outcome) {
                    clearUnfinished();
                } else if (outcome.error().kind == Failure::RestartNeeded) {
                    saveUnfinished({Unfinished::Stage::Install, wishes}, true);
                }
                if (const auto saved = report.isEmpty() ? Result<>() : reportInstall(report, machine, outcome);
                    !saved) {
                    task.tell({saved.error().code, Note::Level::Warning, saved.error().message});
                }
                return outcome;
            },
            done);
    }
}

void WorkPage::stopWork(std::function<void()> then) {
    isCancelling_ = true;
    Page::stopWork(std::move(then));
    refresh();
}

// QWizard offers Back unless the page before is a commit page.
void WorkPage::setMayGoBack(bool mayGoBack) {
    const Goal goal = session().goal;
    wizard()
        ->page(goal == Goal::Repair       ? CheckupId
               : goal == Goal::MakeBundle ? BundleId
                                          : LocationId)
        ->setCommitPage(!mayGoBack);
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
    isDownloading = (isDownloading || progress.doneBytes < progress.totalBytes) && isWorking() && !isCancelling_ &&
                    progress.totalBytes > 0;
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

// True when the work succeeded and the window stays open.
bool WorkPage::end(const Result<>& result) {
    timer_.stop();
    if (!result) {
        session().log.add(result.error().message + '\n' + result.error().detail);
    }
    refresh();
    showOnTaskbar(result || result.error().isCancelled() ? TaskbarState::Idle : TaskbarState::Failed, 1);
    bar_->hide();
    if (workHasEnded()) {
        return false;
    }
    if (!result) {
        banner_->present(result.error());
        // A plan that no longer fits is made again on the page before.
        const bool isStale = result.error().code == environmentChanged;
        if (isStale) {
            session().plan.reset();
        }
        retry_->setVisible(!isStale);
        retry_->setFocus();
        setMayGoBack(true);
    }
    return result.has_value();
}

void WorkPage::finish(const Result<Outcome>& outcome) {
    if (end(outcome.map([](const Outcome&) {}))) {
        session().outcome = *outcome;
        session().notes = run_->notes;
        setCommitPage(true);
        setReady(true);
        wizard()->next();
    }
}

void WorkPage::finish(const Result<MadeBundle>& bundle) {
    if (end(bundle.map([](const MadeBundle&) {}))) {
        const bool isWhole = bundle->failedPackages.empty();
        const QString folder = session().bundlePlan.value_or(BundlePlan()).wished.folder;
        banner_->present(isWhole ? Tone::Good : Tone::Warning,
                         isWhole ? Text::tr("The bundle is ready.") : errorOf(bundle->failedPackages).message,
                         describeBundle(bundle->manifest, folder));
        setReady(true);
    }
}

} // namespace torchsetup
