#include "environment/cache/cache.h"
#include "environment/integration/guard.h"
#include "environment/integration/registration.h"
#include "frame/page.h"
#include "operations/upkeep/launch.h"
#include "pages/opening.h"
#include "request/options.h"
#include "widgets/verification_view.h"

#include "base/text.h"
#include "forms/entry_chooser.h"
#include "widgets/dialogs.h"
#include "widgets/suggestion_button.h"

#include <QLineEdit>

namespace torchsetup {
namespace {

struct Surroundings {
    std::vector<Editor> editors;
    QString activation;
    qint64 cacheBytes = 0;
};

class DonePage : public Page {
public:
    explicit DonePage(Session& session) : Page(session, {}, {}), result_(new VerificationView(session)) {
        python_->setReadOnly(true);
        python_->setObjectName("pythonPath");
        python_->setAccessibleName(Text::tr("The environment's Python"));
        output_->setObjectName("exampleOutput");
        for (QWidget* widget :
             QList<QWidget*>{mended_, unfinished_, newRow({fallBack_, published_, addMissing_, repair_}, true),
                             nextSteps_, notes_, howTo_}) {
            result_->insert(widget);
        }
        add(result_);
    }

    void enter() override {
        outcome_ = session().outcome.value_or(Outcome());
        health_ = outcome_.health.value_or(HealthCheck());
        if (session().repairs()) {
            health_ = health_.insideRepair(false);
        }
        const Environment& environment = health_.environment;
        const bool works = health_.verification.ok();
        presentHeading();
        result_->present(health_);
        if (const auto verdict = outcome_.verdict();
            works && !verdict && (outcome_.optionalStepError || !outcome_.failedPackages.empty())) {
            unfinished_->present(Tone::Warning, verdict.error().message, joinAlternatives(verdict.error().waysOut()));
        }
        presentRemedies();
        presentNextSteps();
        const auto steps = session().operation.value_or(Operation()).agreed.value_or(Proposal()).steps();
        mended_->present(Tone::Plain, {},
                         session().repairs() && works && !steps.empty()
                             ? Text::tr("What was done:") + '\n' + numberedSteps(steps)
                             : QString());
        notes_->present(session().notes);
        howTo_->setVisible(works && !session().remote);
        python_->setText(nativePath(environment.python()));
        advanced_->setText(guardAdvice());
        advanced_->setVisible(isGuarded(environment.prefix));
        for (QWidget* widget : QList<QWidget*>{cache_, editorButtons_[0], editorButtons_[1], output_}) {
            widget->hide();
        }
        job().run(
            [environment, cache = outcome_.cacheFolder, isRemote = session().isRemote](const Context& context) {
                if (isRemote) {
                    return Surroundings{{findEditors().front()}};
                }
                return Surroundings{findEditors(), condaActivation(environment, context.catalog), cacheSize(cache)};
            },
            [this](const Surroundings& found) { present(found); });
    }

private:
    // The first that applies is the main button. A highlighted Finish would send a beginner away with nothing that
    // works.
    void presentRemedies() {
        QStringList missing = health_.project.missingPackages();
        missing.removeIf([this](const QString& name) { return outcome_.publishedInstead.contains(name); });
        fallBack_->setText(buttonTextOf(outcome_.fallback.value_or(Suggestion())));
        published_->setText(Text::tr("Install the published %1").arg(outcome_.publishedInstead.join(", ")));
        addMissing_->setText(Text::tr("Add %1").arg(someOf(missing, 3)));
        const bool isOk = health_.whole().ok();
        const std::vector<std::pair<QPushButton*, bool>> buttons{
            {fallBack_, !health_.verification.ok() && outcome_.fallback},
            {published_, !outcome_.publishedInstead.isEmpty()},
            {addMissing_, !missing.isEmpty()},
            {repair_, !isOk},
            {run_, !health_.project.scripts.empty()},
            {terminal_, true}};
        bool hasMain = false;
        for (const auto& [button, applies] : buttons) {
            button->setVisible(applies);
            const bool isMain = applies && !std::exchange(hasMain, true);
            setRole(button, isMain ? "main" : "");
            // Enter must not start a script of the project's.
            if (isMain && !isOk) {
                button->setAutoDefault(true);
                button->setFocus();
            }
        }
        repair_->parentWidget()->setVisible(!isOk || !missing.isEmpty() || !outcome_.publishedInstead.isEmpty());
        setButtonText(QWizard::FinishButton, isOk ? Text::tr("&Finish") : Text::tr("C&lose"));
        setRole(wizard()->button(QWizard::FinishButton), "");
    }

    void presentNextSteps() {
        nextSteps_->setVisible(health_.verification.ok());
        command_->setText(Text::tr("Its command:") + Text::gap() + command());
        command_->setVisible(!command().isEmpty());
        run_->setText(Text::tr("&Run %1").arg(projectName().replace('&', "&&")));
        tryExample_->setVisible(command().isEmpty() && !session().remote);
    }

    QString command() const {
        return health_.project.scripts.empty() ? QString() : commandToRun(health_.project.scripts.front());
    }
    QString projectName() const {
        return (session().remote ? outcome_.choices.project : projectFolder()).section('/', -1);
    }

    void presentHeading() {
        const ProjectCheck& project = health_.project;
        if (!health_.verification.ok()) {
            setHeading(Text::tr("Not working yet"),
                       Text::tr("The environment is kept. Deal with the cause below, then check it again."));
        } else if (!project.isOfProject) {
            setHeading(Text::tr("Done"), Text::tr("PyTorch was tested by computing with it."));
        } else if (project.isReady()) {
            setHeading(
                Text::tr("%1 is ready").arg(projectName()),
                Text::tr("PyTorch was tested by computing with it, and the project's packages by importing them."));
        } else {
            setHeading(Text::tr("%1 is not fully set up").arg(projectName()),
                       Text::tr("PyTorch works. Below is what your project still lacks."));
        }
    }

    void present(const Surroundings& found) {
        editors_ = found.editors;
        QStringList lines;
        for (size_t index = 0; index < editors_.size(); ++index) {
            const Editor& editor = editors_[index];
            editorButtons_.at(index)->setText(Text::tr("Open %1").arg(editor.name));
            editorButtons_.at(index)->setVisible(!editor.program.isEmpty());
            lines << editor.name + '\n' +
                         numbered(stepsToSelect(editor, health_.environment.kind, !found.activation.isEmpty()));
        }
        editorSteps_->setText(lines.join("\n\n"));
        activation_->setText(found.activation.isEmpty()
                                 ? Text::tr("Its terminal is also in the Start menu, as \"PyTorch Terminal\".")
                                 : Text::tr("Or activate it with: %1").arg(found.activation));
        if (found.activation.isEmpty() && !Registration::of(health_.environment.prefix)) {
            activation_->clear();
        }
        cacheText_->setText(
            Text::tr("The downloaded files (%1) are kept, so the next install need not download them again.")
                .arg(formatBytes(found.cacheBytes)));
        cache_->setVisible(found.cacheBytes > 0);
    }

    void checkAndRepair(const QStringList& packages = {}, const std::optional<Suggestion>& change = {}) {
        const Request last = session().requestOfGoal();
        session().goal = Goal::Repair;
        session().repair = {.workload = last.workload};
        session().repair.workload.packages += packages;
        session().repair.sources.offline = session().remote && last.sources.offline;
        session().repair.sources.pypiIndex = last.sources.pypiIndex;
        session().repair.sources.extraIndexes = last.sources.extraIndexes;
        session().repair.target.prefix = health_.environment.prefix;
        session().skipsTo = CheckId;
        if (change && applySuggestion(session().repair, *change)) {
            session().repair.sources = last.sources;
            session().skipsTo = ProgressId; // the button has said what will be done
        }
        reopen();
    }

    void runProject() {
        const Request last = session().requestOfGoal();
        session().run = {
            .sources = last.sources, .target = {.prefix = health_.environment.prefix}, .installer = last.installer};
        session().run.sources.files.clear();
        session().run.sources.offline = last.isOffline();
        if (session().remote) {
            session().run.workload.projects = last.workload.projects.mid(0, 1);
        }
        session().command = command();
        session().runsAtOnce = true;
        session().goal = Goal::Run;
        reopen();
    }

    void goHome() {
        session().goal = Goal::Home;
        session().request = {};
        reopen();
    }

    QString projectFolder() const { return folderOfProject(outcome_.choices.project); }

    QPushButton* newEditorButton(size_t index, const QString& name) {
        return newButton({}, name, [this, index] {
            opener_.openEditor(editors_.at(index), health_.environment.prefix, projectFolder());
        });
    }

    void train() {
        output_->present(Tone::Plain, {}, Text::tr("Training a small network..."));
        example_.run(
            [environment = health_.environment](const Context& context) { return runExample(environment, context); },
            [this](const Result<QString>& printed) {
                if (printed) {
                    output_->present(Tone::Good, {}, *printed);
                } else {
                    output_->present(printed.error());
                }
            });
    }

    void clear() {
        clearCache_->setEnabled(false);
        job().run(
            [folder = outcome_.cacheFolder](const Context& context) {
                Task task = context.task;
                QString told = Text::tr("The downloaded files were deleted.");
                task.notify = [&](const Note& note) { told += ' ' + note.message; };
                return clearCache(folder, task).map([&] { return told; });
            },
            [this](const Result<QString>& cleared) {
                cacheText_->setText(cleared ? *cleared : cleared.error().message);
                clearCache_->setEnabled(!cleared);
            });
    }

    Outcome outcome_;
    HealthCheck health_;
    std::vector<Editor> editors_;
    BackgroundJob example_{session()};
    VerificationView* result_;
    Banner* unfinished_ = new Banner;
    QPushButton* repair_ = newButton(Text::tr("Check &again, and repair"), "checkAgain", [this] { checkAndRepair(); });
    QPushButton* fallBack_ = newButton({}, "fallBack", [this] { checkAndRepair({}, outcome_.fallback); });
    QPushButton* published_ = newButton({}, "published", [this] { checkAndRepair({}, outcome_.offerOfPublished()); });
    QPushButton* run_ = newButton({}, "runProject", [this] { runProject(); });
    QPushButton* addMissing_ =
        newButton({}, "addMissing", [this] { checkAndRepair(health_.project.missingPackages()); });
    Banner* notes_ = new Banner;
    Banner* mended_ = new Banner;
    Banner* output_ = new Banner;
    Opener opener_{session(), output_};
    QLineEdit* python_ = new QLineEdit;
    QPushButton* copy_ =
        newButton(Text::tr("&Copy"), "copyPython", [this] { copyToClipboard(python_->text(), copy_); });
    std::array<QPushButton*, 2> editorButtons_{newEditorButton(0, "vscode"), newEditorButton(1, "pycharm")};
    QLabel* activation_ = newLabel({}, "quiet");
    QLabel* editorSteps_ = newLabel();
    QLabel* advanced_ = newLabel();
    QLabel* cacheText_ = newLabel({}, "quiet");
    QPushButton* clearCache_ = newButton(Text::tr("&Delete the downloads"), "clearCache", [this] { clear(); });
    QWidget* cache_ = newRow({cacheText_, clearCache_});
    QLabel* command_ = newLabel();
    QPushButton* terminal_ = newButton(Text::tr("Open a &terminal"), "terminal", [this] {
        opener_.openTerminal(health_.environment.prefix, projectFolder(), command());
    });
    QPushButton* tryExample_ = newButton(Text::tr("Train a small &example"), "example", [this] { train(); });
    QWidget* nextSteps_ = newColumn({command_,
                                     newRow({run_, terminal_, tryExample_, editorButtons_[0], editorButtons_[1],
                                             newButton(Text::tr("&My environments"), "home", [this] { goHome(); })},
                                            true),
                                     output_});
    QWidget* howTo_ = newColumn({
        new Disclosure(Text::tr("Use it from your own editor"), "editorSteps",
                       newColumn({newLabel(Text::tr("To use it, run your code with this Python:"), "strong"),
                                  newRow({python_, copy_}), activation_, editorSteps_})),
        new Disclosure(Text::tr("More"), "advanced",
                       newColumn({newRow({newButton(Text::tr("Show the example's code"), "exampleCode",
                                                    [this] {
                                                        showText(this, "example.py",
                                                                 decodeText(readResource("python/example.py")));
                                                    }),
                                          newButton(Text::tr("Show the log"), "doneLog",
                                                    [this] { showText(this, Text::tr("Log"), session().log.text()); })},
                                         true),
                                  cache_, advanced_})),
    });
};

} // namespace

Page* newDonePage(Session& session) {
    return new DonePage(session);
}

} // namespace torchsetup
