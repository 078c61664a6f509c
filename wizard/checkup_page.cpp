#include "install_options.h"
#include "machine/detect.h"
#include "page.h"
#include "project_box.h"
#include "setup/kept_mirrors.h"
#include "setup/locations.h"
#include "setup/removal.h"
#include "setup/repair.h"
#include "verification_view.h"

#include <QCheckBox>
#include <QMessageBox>
#include <QWizard>

namespace torchsetup {
namespace {

struct Examined {
    MachineProfile machine;
    Result<Checkup> checkup;
    Result<RepairPlan> plan;
    Result<Step> undoStep;
    Result<Step> removalStep;
    std::vector<Note> notes;
};

Examined examine(const QString& prefix, const Wishes& wishes, Task task) {
    Examined found{detectMachine(shippedCatalog(), task)};
    task.tell = [&](const Note& note) { found.notes.push_back(note); };
    found.checkup = recoverInterrupted(prefix, task).and_then([&] {
        return checkEnvironment(prefix, found.machine, wishes, task);
    });
    found.plan = found.checkup.and_then(
        [&](const Checkup& checkup) { return planRepair(checkup, found.machine, wishes, task); });
    found.undoStep = planUndo(prefix);
    found.removalStep = planRemoval(prefix);
    return found;
}

class CheckupPage : public Page {
public:
    explicit CheckupPage(Session& session) : Page(session, {}, {}), result_(new VerificationView(session)) {
        obstacle_->setObjectName("repairObstacle");
        steps_->setObjectName("repairSteps");
        setButtonText(QWizard::CommitButton, Text::tr("&Repair"));
        auto* cpu = new QCheckBox(Text::tr("I want the CPU build in this environment"));
        connect(cpu, &QCheckBox::clicked, this, [this](bool isChosen) {
            wishes_.variant = isChosen ? "cpu" : "";
            enter();
        });
        QWidget* options =
            newColumn({cpu, newToolkitBox(wishes_, [this] { checkSoon(); }),
                       newCheckBox(Text::tr("Add a Jupyter kernel, to choose this environment in notebooks"),
                                   "repairKernel", wishes_.kernel, [this] { checkSoon(); }),
                       newLabel(Text::tr("PyTorch from:")), newTorchSourceBox(wishes_, [this] { checkSoon(); })});
        result_->insert(steps_);
        for (QWidget* widget : QList<QWidget*>{busy_, obstacle_, result_, buttons_,
                                               new Disclosure(Text::tr("More options"), "repairOptions", options)}) {
            add(widget);
        }
    }

    int nextId() const override { return session().repairPlan ? WorkId : -1; }

    void enter() override {
        startWaiting();
        worker().run([prefix = session().prefixToRepair,
                      wishes = wishes_](const Task& task) { return examine(prefix, wishes, task); },
                     [this](const Examined& found) { present(found); });
    }

private:
    void startWaiting() {
        setHeading(Text::tr("Check"), nativePath(session().prefixToRepair));
        session().repairPlan.reset();
        busy_->show();
        for (QWidget* widget : QList<QWidget*>{obstacle_, result_, buttons_}) {
            widget->hide();
        }
        setCommitPage(false);
        setReady(false);
    }

    void present(const Examined& found) {
        session().machine = found.machine;
        busy_->hide();
        buttons_->show();
        undoStep_ = found.undoStep.value_or(Step());
        removalStep_ = found.removalStep.value_or(Step());
        undo_->setVisible(undoStep_.id == "undo-repair");
        remove_->setVisible(found.removalStep.has_value());
        mirrors_->setVisible(hasKeptMirrors(environmentFolderOf(session().prefixToRepair)));
        if (found.checkup) {
            result_->present(*found.checkup);
            result_->show();
        }
        std::vector<Note> notes = std::exchange(notesOfUndo_, {});
        notes.insert(notes.end(), found.notes.begin(), found.notes.end());
        obstacle_->present(notes);
        if (!found.plan) {
            obstacle_->present(found.plan.error());
        }
        QStringList lines;
        if (found.plan && !found.plan->steps.empty()) {
            session().repairPlan = *found.plan;
            lines << numberedSteps(found.plan->steps);
            for (const Note& note : found.plan->notes) {
                lines << note.message;
            }
        }
        steps_->present(Tone::Plain, lines.isEmpty() ? QString() : Text::tr("Repair will:"), lines.join('\n'));
        setCommitPage(!lines.isEmpty());
        setReady(true);
    }

    void takeBackAfterAsking(const Step& step) {
        auto* question = new QMessageBox(QMessageBox::Question, "Torch Setup", step.summary,
                                         QMessageBox::Yes | QMessageBox::No, this);
        question->setTextFormat(Qt::PlainText);
        question->setInformativeText(Text::tr("Go ahead?"));
        question->setDefaultButton(QMessageBox::No);
        question->setAttribute(Qt::WA_DeleteOnClose);
        connect(question->button(QMessageBox::Yes), &QAbstractButton::clicked, this,
                [this, isUndo = step.id == "undo-repair"] {
                    startWaiting();
                    worker().run(
                        [prefix = session().prefixToRepair, isUndo](Task task) {
                            std::vector<Note> notes;
                            task.tell = [&](const Note& note) { notes.push_back(note); };
                            const auto undone = isUndo ? undo(prefix, task) : removeEnvironment(prefix, task);
                            return undone.map([&] { return notes; });
                        },
                        [this, isUndo](const Result<std::vector<Note>>& undone) { presentUndone(undone, isUndo); });
                });
        question->open();
    }

    void resetMirrors() {
        worker().run([prefix = session().prefixToRepair](const Task&) { return takeBackMirrors(prefix); },
                     [this](const Result<>& reset) { reset ? mirrors_->hide() : obstacle_->present(reset.error()); });
    }

    void presentUndone(const Result<std::vector<Note>>& undone, bool isStillThere) {
        if (undone && isStillThere) {
            notesOfUndo_ = *undone;
            enter();
            return;
        }
        busy_->hide();
        buttons_->setVisible(!undone);
        undone ? obstacle_->present(Tone::Good, Text::tr("The environment was removed."),
                                    undone->empty() ? QString() : undone->back().message)
               : obstacle_->present(undone.error());
        setReady(true);
    }

    Wishes wishes_;
    std::vector<Note> notesOfUndo_;
    Step undoStep_;
    Step removalStep_;
    QWidget* busy_ = newColumn(
        {newLabel(Text::tr("Computing with this environment's PyTorch. This can take a minute.")), newBusyBar()});
    Banner* obstacle_ = new Banner;
    VerificationView* result_;
    Banner* steps_ = new Banner;
    QPushButton* undo_ =
        newButton(Text::tr("&Undo the last change"), "undo", [this] { takeBackAfterAsking(undoStep_); });
    QPushButton* remove_ =
        newButton(Text::tr("Re&move this environment"), "remove", [this] { takeBackAfterAsking(removalStep_); });
    QPushButton* mirrors_ = newButton(Text::tr("Re&set its mirrors"), "resetMirrors", [this] { resetMirrors(); });
    QWidget* buttons_ = newRow(
        {newButton(Text::tr("Check &again"), "checkAgain", [this] { enter(); }), undo_, remove_, mirrors_}, true);
};

} // namespace

Page* newCheckupPage(Session& session) {
    return new CheckupPage(session);
}

} // namespace torchsetup
