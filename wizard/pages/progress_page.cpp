#include "environment/paths.h"
#include "frame/page.h"
#include "system/desktop.h"
#include "system/file_tree.h"
#include "widgets/state_list.h"

#include <QDesktopServices>
#include <QPlainTextEdit>
#include <QProgressBar>

namespace torchsetup {
namespace {

// Runs the operation that the page before has planned, and shows how far it has come.
class ProgressPage : public Page {
public:
    explicit ProgressPage(Session& session) : Page(session, {}, {}) {
        banner_->setObjectName("failure");
        figures_->setObjectName("figures");
        log_->setLineWrapMode(QPlainTextEdit::NoWrap);
        connect(&timer_, &QTimer::timeout, this, [this] { refresh(); });
        for (QWidget* widget : QList<QWidget*>{banner_, notes_, newRow({retry_, home_, showFile_}, true), bar_,
                                               newRow({figures_, pause_}), steps_,
                                               new Disclosure(Text::tr("Show the log"), "showLog", log_)}) {
            add(widget);
        }
    }

    void enter() override { start(false); }

    void stopWork(std::function<void()> then) override {
        isCancelling_ = true;
        Page::stopWork(std::move(then));
        refresh();
    }

protected:
    // The page before shows the new plan.
    void requestChanged() override { wizard()->back(); }

private:
    QString title() const {
        if (session().goal == Goal::MakeBundle) {
            return Text::tr("Making the bundle");
        }
        if (session().goal == Goal::LibTorch) {
            return Text::tr("Getting LibTorch");
        }
        if (session().goal == Goal::ActFromHome) {
            return static_cast<Page*>(wizard()->page(ActionId))->heading();
        }
        if (session().repairs()) {
            return Text::tr("Repairing");
        }
        return session().request.bundleFolder().isEmpty() ? Text::tr("Download and install") : Text::tr("Installing");
    }

    void start(bool isRetry) {
        Operation operation = session().operation.value_or(Operation());
        operation.plansAfresh = isRetry; // a failed run may have changed the facts
        operation.reportFolder = session().installs() ? session().reportFolder : QString();
        const bool downloads = std::ranges::any_of(operation.agreed.value_or(Proposal()).steps(), &StepInfo::downloads);
        setHeading(
            title(),
            downloads
                ? Text::tr(
                      "You can use the computer meanwhile. An interrupted download continues from where it stopped.")
                : QString());
        session().log.keepInFile(logFolder());
        isCancelling_ = false;
        banner_->hide();
        notes_->hide();
        retry_->hide();
        home_->hide();
        showFile_->hide();
        bar_->show();
        setMayGoBack(false);
        frontend().run(operation, [this](const Result<Outcome>& outcome) { finish(outcome); });
        timer_.start(std::chrono::milliseconds(125));
        refresh();
    }

    // QWizard offers Back unless the page before is a commit page.
    void setMayGoBack(bool mayGoBack) {
        wizard()->page(pageBefore(session().stages(), ProgressId))->setCommitPage(!mayGoBack);
        setReady(false);
    }

    void showOnTaskbar(TaskbarState state, double fraction) { showTaskbarProgress(window()->winId(), state, fraction); }

    void refresh() {
        const std::shared_ptr<Progress> progress = frontend().progress();
        const Progress::Status status = progress->status();
        bool isDownloading = status.isDownloading();
        for (const auto& [step, state] : progress->entries()) {
            isDownloading = isDownloading || (state == Progress::State::Running && step.downloads);
        }
        steps_->present(*progress);

        const bool isPaused = frontend().isPaused();
        isDownloading = isDownloading && isWorking() && !isCancelling_ && status.downloads.totalBytes > 0;
        constexpr int resolution = 1000;
        bar_->setRange(0, isCancelling_ ? 0 : resolution);
        bar_->setValue(static_cast<int>(status.fraction * resolution));
        showOnTaskbar(isPaused ? TaskbarState::Paused : TaskbarState::Running, status.fraction);
        figures_->setText(figuresOf(status, isPaused));
        figures_->setVisible(isWorking());
        pause_->setText(isPaused ? Text::tr("&Resume") : Text::tr("&Pause"));
        pause_->setVisible((isDownloading && !session().remote) || (isPaused && isWorking()));

        if (const QStringList fresh = session().log.linesFrom(logLinesShown_); !fresh.isEmpty()) {
            logLinesShown_ += fresh.size();
            log_->appendPlainText(fresh.join('\n'));
        }
    }

    QString figuresOf(const Progress::Status& status, bool isPaused) const {
        if (isCancelling_) {
            return Text::tr("Stopping and cleaning up...");
        }
        QStringList lines;
        if (const DownloadProgress& download = status.downloads; status.isDownloading()) {
            const DownloadProgress atRest{download.doneBytes, download.totalBytes};
            lines << (isPaused ? Text::tr("Paused at %1").arg(atRest.describe()) : download.describe());
        }
        if (!status.activity.isEmpty()) {
            lines << status.activity;
        }
        return lines.isEmpty() ? Text::tr("This can take a few minutes.") : lines.join('\n');
    }

    void finish(const Result<Outcome>& outcome) {
        timer_.stop();
        session().forgetFacts();
        if (!outcome) {
            session().log.add(outcome.error().message + '\n' + outcome.error().detail);
        }
        refresh();
        showOnTaskbar(outcome || outcome.error().isCancelled() ? TaskbarState::Idle : TaskbarState::Failed, 1);
        bar_->hide();
        if (workHasEnded()) {
            return;
        }
        if (!outcome) {
            if (outcome.error().isCancelled()) {
                setHeading(Text::tr("Stopped"), costOfStopping());
            } else {
                banner_->present(outcome.error());
            }
            setRole(retry_, "main");
            retry_->setVisible(outcome.error().canTryAgain());
            retry_->setFocus();
            setMayGoBack(true);
            return;
        }
        if (session().goal == Goal::ActFromHome) {
            presentAction(*outcome);
            return;
        }
        if (session().goal == Goal::MakeBundle) {
            presentBundle(*outcome);
            return;
        }
        if (session().goal == Goal::LibTorch) {
            banner_->present(outcome->exampleOutput ? Tone::Good : Tone::Warning,
                             outcome->exampleOutput ? Text::tr("LibTorch works.") : Text::tr("LibTorch is unpacked."),
                             describeLibTorch(*outcome, session().libTorch.folder));
            setReady(true);
            return;
        }
        session().outcome = *outcome;
        session().notes = unseenNotes();
        setCommitPage(true);
        setReady(true);
        wizard()->next();
    }

    // What the user accepted with the plan is not raised again.
    std::vector<Note> unseenNotes() {
        const std::vector<Note> accepted = session().operation.value_or(Operation()).agreed.value_or(Proposal()).notes;
        std::vector<Note> notes = frontend().notes();
        std::erase_if(notes, [&](const Note& note) {
            return note.code != "verify-on-gpu-node" && std::ranges::count(accepted, note.code, &Note::code) > 0;
        });
        return notes;
    }

    void presentAction(const Outcome& outcome) {
        setHeading(title(), {});
        if (const Result<> verdict = outcome.verdict(); !verdict) {
            banner_->present(verdict.error());
        } else {
            banner_->present(Tone::Good, session().action.describe(outcome),
                             outcome.health ? outcome.health->summary() : QString());
        }
        notes_->present(unseenNotes());
        showFile_->setVisible(session().action.kind == Action::Kind::Export);
        setReady(true);
        home_->show();
        home_->setFocus();
    }

    void goHome() {
        while (wizard()->currentId() > HomeId) {
            wizard()->back();
        }
    }

    void presentBundle(const Outcome& made) {
        const Result<> verdict = made.verdict();
        banner_->present(verdict ? Tone::Good : Tone::Warning,
                         verdict ? Text::tr("The bundle is ready.") : verdict.error().message,
                         describeBundle(made.manifest, tidyPath(session().bundle.folder)));
        setReady(true);
    }

    bool isCancelling_ = false;
    qsizetype logLinesShown_ = 0;
    QTimer timer_;
    Banner* banner_ = newBannerWithActions();
    QProgressBar* bar_ = newBusyBar();
    QLabel* figures_ = newLabel();
    StateList* steps_ = new StateList;
    Banner* notes_ = new Banner;
    QPushButton* home_ = newButton(Text::tr("Back to &my environments"), "backHome", [this] { goHome(); });
    QPushButton* showFile_ = newButton(Text::tr("Show in &folder"), "showFile", [this] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(parentOf(tidyPath(session().action.out))));
    });
    QPushButton* pause_ = newButton({}, "pause", [this] {
        frontend().setPaused(!frontend().isPaused());
        refresh();
    });
    QPushButton* retry_ = newButton(Text::tr("&Try again"), "retry", [this] { start(true); });
    QPlainTextEdit* log_ = newTextView(Text::tr("Log"), 170);
};

} // namespace

Page* newProgressPage(Session& session) {
    return new ProgressPage(session);
}

} // namespace torchsetup
