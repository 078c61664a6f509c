#include "base/files.h"
#include "environment/inventory/records.h"
#include "forms/entry_chooser.h"
#include "frame/page.h"
#include "machine/detect.h"
#include "machine/gpu_load.h"
#include "operations/upkeep/launch.h"
#include "pages/run/run_in_window.h"
#include "project/read_project.h"
#include "widgets/output_view.h"

#include <QComboBox>
#include <QFontDatabase>
#include <QKeyEvent>

namespace torchsetup {
namespace {

QStringList commandsOf(const Request& request, const Context& context) {
    const auto project = readProject(request.workload, hostOs, context);
    std::vector<EntryPoint> entries = project ? project->source.entryPoints : std::vector<EntryPoint>();
    std::ranges::stable_partition(entries, &EntryPoint::isChosen);
    QStringList commands;
    std::ranges::transform(entries, std::back_inserter(commands), commandToRun);
    commands.removeDuplicates();
    return commands;
}

class RunPage : public Page {
public:
    explicit RunPage(Session& session)
        : Page(session, Text::tr("Run your project"),
               Text::tr("If it stops with an error, Torch Setup looks for the cause and offers a fix.")) {
        folder_->setObjectName("runFolder");
        folder_->setAccessibleName(Text::tr("The project's folder"));
        folder_->setPlaceholderText(folder_->accessibleName());
        command_->setObjectName("runCommand");
        command_->setAccessibleName(Text::tr("The command"));
        command_->setEditable(true);
        command_->setInsertPolicy(QComboBox::NoInsert);
        command_->setCompleter(nullptr);
        command_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        command_->lineEdit()->setPlaceholderText("python train.py");
        output_->setObjectName("runOutput");
        output_->setMinimumHeight(90);
        detail_->setObjectName("fixDetail");
        detail_->setLineWrapMode(QPlainTextEdit::NoWrap);
        detail_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        input_->setObjectName("runInput");
        input_->setPlaceholderText(Text::tr("If the script asks something, type the answer here and press Enter"));
        input_->setAccessibleName(input_->placeholderText());
        input_->installEventFilter(this);
        command_->installEventFilter(this);
        verdict_->setObjectName("runVerdict");
        gpu_->setObjectName("gpuLoad");
        setRole(start_, "main");
        setRole(yes_, "main");
        connect(folder_, &QLineEdit::textChanged, this, [this] { checkSoon(); });
        connect(&newsTimer_, &QTimer::timeout, this, [this] { showNews(); });
        connect(&gpuTimer_, &QTimer::timeout, this, [this] { readGpu(); });
        for (QWidget* widget : QList<QWidget*>{where_, newRow({command_, start_, stop_}), verdict_, offer_, undoRow_,
                                               activity_, output_, input_, gpu_}) {
            add(widget);
        }
        letGrow(output_);
    }

    void enter() override {
        const QSignalBlocker quiet(folder_);
        const QStringList& given = session().run.workload.projects;
        folder_->setText(session().remote ? shownProject(given.value(0))
                                          : nativePath(folderOfProject(given.value(0, projectOf(prefix())))));
        folder_->setPlaceholderText(session().remote
                                        ? Text::tr("A project of this computer to copy there, if any:").chopped(1)
                                        : folder_->accessibleName());
        command_->clear();
        command_->setEditText(std::exchange(session().command, {}));
        output_->clear();
        for (QWidget* widget : QList<QWidget*>{verdict_, undoRow_, gpu_}) {
            widget->hide();
        }
        showWhetherRunning(false);
        start_->setFocus();
        check();
        if (!session().remote) {
            readGpu();
            gpuTimer_.start(std::chrono::seconds(2));
        }
        if (std::exchange(session().runsAtOnce, false)) {
            QTimer::singleShot(0, this, [this] { start(); });
        }
    }

    void leave() override {
        gpuTimer_.stop();
        gpuReader_.drop();
        Page::leave();
    }

    bool isWorking() const override { return runner_.isBusy() || Page::isWorking(); }
    QString costOfStopping() const override {
        return Text::tr("The script is ended, and what it has not saved is lost.");
    }
    void stopWork(std::function<void()> then) override {
        Page::stopWork(std::move(then));
        runner_.cancel();
    }

protected:
    // Enter would otherwise press the wizard's own button, and close the window.
    bool eventFilter(QObject* watched, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Return && key != Qt::Key_Enter) {
            return false;
        }
        if (watched == input_) {
            loop_->type(input_->text());
            output_->addOutput(input_->text().toUtf8() + '\n');
            input_->clear();
        } else if (!isWorking()) {
            start();
        }
        return true;
    }

    void check() override {
        setReady(true);
        Request request = requestNow();
        if (!QFileInfo(request.workload.projects.first()).isDir()) {
            return;
        }
        if (const ProjectChoices earlier = choicesFor(prefix()); earlier.project == request.workload.projects.first()) {
            request.workload.entries = earlier.entries;
        }
        job().run(std::bind_front(commandsOf, request), [this](const QStringList& commands) {
            const bool stays = isWorking() || command_->findText(command_->currentText()) < 0;
            const QString typed = stays ? command_->currentText() : QString();
            command_->clear();
            command_->addItems(commands);
            if (!typed.isEmpty()) {
                command_->setEditText(typed);
            }
            command_->lineEdit()->setCursorPosition(0);
        });
    }

private:
    QString prefix() const { return session().run.target.prefix; }

    Request requestNow() const {
        Request request = session().run;
        const QString typed = folder_->text().trimmed();
        request.workload.projects = {typed.isEmpty() || session().remote ? typed : tidyPath(typed)};
        return request;
    }

    void showWhetherRunning(bool isRunning) {
        where_->setEnabled(!isRunning);
        command_->setEnabled(!isRunning);
        start_->setVisible(!isRunning);
        stop_->setVisible(isRunning);
        input_->setVisible(isRunning);
        offer_->hide();
        activity_->hide();
        setReady(!isRunning);
        wizard()->button(QWizard::BackButton)->setEnabled(!isRunning && wizard()->visitedIds().size() > 1);
        setRole(wizard()->button(QWizard::FinishButton), "");
    }

    void start() {
        RunRequest run{.request = requestNow(), .line = command_->currentText()};
        run.folder = run.request.workload.projects.first();
        if (!session().remote && !QFileInfo(run.folder).isDir()) {
            verdict_->present(Tone::Warning, Text::tr("Choose the folder that holds the project's files."));
            return;
        }
        output_->clear();
        verdict_->hide();
        undoRow_->hide();
        loop_ = std::make_shared<RunInWindow>();
        runner_.run(
            [loop = loop_, run, remote = session().remote](const Context& context) {
                if (remote) {
                    return loop->runThere(remote, run, context);
                }
                RunRequest here = run;
                here.findMachines = [&] { return Machines::of(detectMachine(context.catalog, context.task)); };
                return loop->run(here, context);
            },
            [this](const Result<RunReport>& report) { presentEnd(report); });
        wasStopped_ = false;
        showWhetherRunning(true);
        newsTimer_.start(std::chrono::milliseconds(60));
    }

    void showNews() {
        const RunInWindow::News news = loop_->takeNews();
        if (!news.output.isEmpty()) {
            output_->addOutput(news.output);
        }
        if (news.hasBegun) {
            verdict_->hide();
            input_->show();
        }
        if (news.failure) {
            input_->hide();
            presentFailure(*news.failure, false);
        }
        activity_->setText(news.activity);
        activity_->setVisible(!news.activity.isEmpty());
        if (news.question) {
            question_->setText(news.question->text);
            detail_->setPlainText(news.question->detail);
            detail_->setVisible(!news.question->detail.isEmpty());
            yes_->setText(news.question->yes);
            offer_->show();
            yes_->setFocus();
        }
    }

    // While a fix may still be offered, the advice would only repeat it.
    void presentFailure(const Diagnosis& diagnosis, bool isFinal) {
        if (diagnosis.causes.empty()) {
            const Error error = diagnosis.notRecognised();
            verdict_->present(Tone::Warning, Text::tr("The script stopped with an error."),
                              diagnosis.traceback.isEmpty() ? Text::tr("Its last lines are below.")
                                                            : error.detail + "\n\n" + error.hint);
            return;
        }
        const Cause& cause = diagnosis.causes.front();
        verdict_->present(Tone::Warning, cause.message,
                          QString(cause.evidence + (isFinal ? '\n' + cause.fix : QString())).trimmed());
    }

    void presentEnd(const Result<RunReport>& report) {
        newsTimer_.stop();
        showNews();
        showWhetherRunning(false);
        if (workHasEnded()) {
            return;
        }
        undoRow_->setVisible(report && report->canBeUndone);
        if (wasStopped_) {
            verdict_->present(Tone::Plain, Text::tr("You stopped it."));
        } else if (!report || report->error) {
            verdict_->present(report ? *report->error : report.error());
        } else if (report->attempts.back().exitStatus == 0) {
            verdict_->present(Tone::Good, Text::tr("The script ran to its end."));
        } else if (report->awaitsRestart) {
            verdict_->present(
                Tone::Plain, Text::tr("The fix is in place. Press Run when you have saved the results that you need."));
        } else {
            presentFailure(report->standing, true);
        }
    }

    void stop() {
        wasStopped_ = true;
        runner_.cancel();
    }

    void answer(bool isYes) {
        offer_->hide();
        loop_->answer(isYes);
    }

    void undo() {
        undoRow_->hide();
        start_->setEnabled(false);
        setReady(false);
        wizard()->button(QWizard::BackButton)->setEnabled(false);
        const Request request{.target = {.prefix = prefix()}};
        frontend().run(session().remote ? remoteOperation(session().remote, {"undo", request, {"--yes"}})
                                        : actionOperation({Action::Kind::Undo, request}, {}),
                       [this](const Result<Outcome>& undone) {
                           start_->setEnabled(true);
                           setReady(true);
                           if (workHasEnded()) {
                               return;
                           }
                           if (undone) {
                               verdict_->present(Tone::Plain, Text::tr("The fixes were taken back."));
                           } else {
                               verdict_->present(undone.error());
                           }
                       });
    }

    void readGpu() {
        if (gpuReader_.isBusy()) {
            return;
        }
        gpuReader_.run([](const Context& context) { return readGpuLoad(context.task); },
                       [this](const std::vector<GpuLoad>& cards) {
                           QStringList lines;
                           std::ranges::transform(cards, std::back_inserter(lines), &GpuLoad::describe);
                           gpu_->setText(lines.join('\n'));
                           gpu_->setVisible(!cards.empty());
                       });
    }

    std::shared_ptr<RunInWindow> loop_;
    bool wasStopped_ = false;
    QTimer newsTimer_;
    QTimer gpuTimer_;
    QLineEdit* folder_ = new QLineEdit;
    QWidget* where_ = newRow({folder_, newFolderButton(Text::tr("Br&owse..."), folder_)});
    QComboBox* command_ = new QComboBox;
    QPushButton* start_ = newButton(Text::tr("&Run"), "run", [this] { start(); });
    QPushButton* stop_ = newButton(Text::tr("&Stop"), "stopRun", [this] { stop(); });
    Banner* verdict_ = new Banner;
    QLabel* question_ = newLabel({}, "strong");
    QPlainTextEdit* detail_ = newTextView(Text::tr("What the fix changes"), 84);
    QPushButton* yes_ = newButton({}, "applyFix", [this] { answer(true); });
    QWidget* offer_ =
        newColumn({question_, detail_,
                   newRow({yes_, newButton(Text::tr("&No"), "declineFix", [this] { answer(false); })}, true)});
    QWidget* undoRow_ = newRow({newButton(Text::tr("&Undo these fixes"), "undoRun", [this] { undo(); })}, true);
    QLabel* activity_ = newLabel({}, "quiet");
    OutputView* output_ = new OutputView;
    QLineEdit* input_ = new QLineEdit;
    QLabel* gpu_ = newLabel({}, "quiet");
    BackgroundJob gpuReader_{session()};
    BackgroundJob runner_{session()};
};

} // namespace

Page* newRunPage(Session& session) {
    return new RunPage(session);
}

} // namespace torchsetup
