#include "catalog/pages.h"
#include "page.h"
#include "python/pip_settings.h"
#include "python/registration.h"
#include "setup/first_use.h"
#include "verification_view.h"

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
        for (QWidget* widget : QList<QWidget*>{newRow({repair_}, true), unfinished_, notes_, howTo_}) {
            result_->insert(widget);
        }
        add(result_);
        add(cache_);
    }

    int nextId() const override { return -1; }

    void enter() override {
        outcome_ = session().outcome.value_or(Outcome());
        const Environment& environment = outcome_.checkup.environment;
        const bool works = outcome_.checkup.verification.ok();
        setHeading(works ? Text::tr("Done") : Text::tr("Not working yet"),
                   works ? Text::tr("PyTorch was tested by computing with it.")
                         : Text::tr("The environment is kept. Deal with the cause below, then check it again."));
        result_->present(outcome_.checkup);
        if (const auto verdict = outcome_.verdict(); works && !verdict) {
            unfinished_->present(Tone::Warning, verdict.error().message, verdict.error().next);
        }
        notes_->present(session().notes);
        howTo_->setVisible(works);
        repair_->parentWidget()->setVisible(!works);
        if (!works) {
            leadToRepair();
        }
        python_->setText(nativePath(environment.python()));
        advanced_->setText((isGuarded(environment.prefix) ? guardAdvice() + "\n\n" : QString()) +
                           Text::tr("For C++, the matching LibTorch: %1").arg(libTorchAddress(outcome_.build)));
        for (QWidget* widget : QList<QWidget*>{cache_, editorButtons_[0], editorButtons_[1], output_}) {
            widget->hide();
        }
        worker().run(
            [environment, cache = outcome_.cacheFolder](const Task&) {
                return Surroundings{findEditors(), condaActivation(environment), cacheSize(cache)};
            },
            [this](const Surroundings& found) { present(found); });
    }

private:
    void present(const Surroundings& found) {
        editors_ = found.editors;
        QStringList lines;
        for (size_t index = 0; index < editors_.size(); ++index) {
            const Editor& editor = editors_[index];
            editorButtons_.at(index)->setText(Text::tr("Open %1").arg(editor.name));
            editorButtons_.at(index)->setVisible(!editor.program.isEmpty());
            lines << editor.name + '\n' +
                         numbered(
                             stepsToSelect(editor, outcome_.checkup.environment.kind, !found.activation.isEmpty()));
        }
        editorSteps_->setText(lines.join("\n\n"));
        activation_->setText(found.activation.isEmpty()
                                 ? Text::tr("Its terminal is also in the Start menu, as \"PyTorch Terminal\".")
                                 : Text::tr("Or activate it with: %1").arg(found.activation));
        activation_->setVisible(!found.activation.isEmpty() || Registration::of(outcome_.checkup.environment.prefix));
        cacheText_->setText(Text::tr("The downloaded files (%1) are kept, to spare the next install the download.")
                                .arg(formatBytes(found.cacheBytes)));
        cache_->setVisible(found.cacheBytes > 0);
    }

    // A highlighted Finish would send a beginner away with a PyTorch that does not work.
    void leadToRepair() {
        setButtonText(QWizard::FinishButton, Text::tr("C&lose"));
        setRole(wizard()->button(QWizard::FinishButton), "");
        setRole(repair_, "main");
        repair_->setAutoDefault(true);
        repair_->setFocus();
    }

    void checkAndRepair() {
        session().goal = Goal::Repair;
        session().prefixToRepair = outcome_.checkup.environment.prefix;
        session().skipsTo = CheckupId;
        reopen();
    }

    void tell(const Result<>& opened) { opened ? output_->hide() : output_->present(opened.error()); }
    QString projectFolder() const { return folderOfProject(session().wishes.project); }

    QPushButton* newEditorButton(size_t index, const QString& name) {
        return newButton({}, name, [this, index] {
            tell(openInEditor(editors_.at(index), outcome_.checkup.environment, projectFolder()));
        });
    }

    void train() {
        output_->present(Tone::Plain, {}, Text::tr("Training a small network..."));
        example_.run(
            [environment = outcome_.checkup.environment](const Task& task) { return runExample(environment, task); },
            [this](const Result<QString>& printed) {
                printed ? output_->present(Tone::Good, {}, *printed) : output_->present(printed.error());
            });
    }

    void clear() {
        clearCache_->setEnabled(false);
        worker().run(
            [folder = outcome_.cacheFolder](Task task) {
                QString told = Text::tr("The downloaded files were deleted.");
                task.tell = [&](const Note& note) { told += ' ' + note.message; };
                return clearCache(folder, task).map([&] { return told; });
            },
            [this](const Result<QString>& cleared) {
                cacheText_->setText(cleared ? *cleared : cleared.error().message);
                clearCache_->setEnabled(!cleared);
            });
    }

    Outcome outcome_;
    std::vector<Editor> editors_;
    Worker example_{session().log};
    VerificationView* result_;
    Banner* unfinished_ = new Banner;
    QPushButton* repair_ = newButton(Text::tr("Check &again, and repair"), "checkAgain", [this] { checkAndRepair(); });
    Banner* notes_ = new Banner;
    Banner* output_ = new Banner;
    QLineEdit* python_ = new QLineEdit;
    QPushButton* copy_ =
        newButton(Text::tr("&Copy"), "copyPython", [this] { copyToClipboard(python_->text(), copy_); });
    std::array<QPushButton*, 2> editorButtons_{newEditorButton(0, "vscode"), newEditorButton(1, "pycharm")};
    QLabel* activation_ = newLabel({}, "quiet");
    QLabel* editorSteps_ = newLabel();
    QLabel* advanced_ = newLabel();
    QWidget* howTo_ = newColumn({
        newRow({newButton(Text::tr("Open a &terminal"), "terminal",
                          [this] { tell(openTerminalIn(outcome_.checkup.environment, projectFolder())); }),
                newButton(Text::tr("Run an &example"), "example", [this] { train(); }), editorButtons_[0],
                editorButtons_[1]},
               true),
        output_,
        newLabel(Text::tr("To use it, run your code with this Python:"), "strong"),
        newRow({python_, copy_}),
        activation_,
        new Disclosure(Text::tr("Select it in VS Code or PyCharm"), "editorSteps", editorSteps_),
        new Disclosure(Text::tr("Changing torch later, and LibTorch for C++"), "advanced", advanced_),
    });
    QLabel* cacheText_ = newLabel({}, "quiet");
    QPushButton* clearCache_ = newButton(Text::tr("&Delete them"), "clearCache", [this] { clear(); });
    QWidget* cache_ = newRow({cacheText_, clearCache_});
};

} // namespace

Page* newDonePage(Session& session) {
    return new DonePage(session);
}

} // namespace torchsetup
