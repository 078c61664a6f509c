#include "environment/integration/mirror_settings.h"
#include "environment/paths.h"
#include "forms/install_options.h"
#include "forms/workload_form.h"
#include "frame/page.h"
#include "machine/detect.h"
#include "operations/upkeep/plan_removal.h"
#include "widgets/notes_view.h"
#include "widgets/verification_view.h"

#include "base/text.h"
#include "pages/install/planned_install.h"

#include <QCheckBox>
#include <QWizard>

namespace torchsetup {
namespace {

// All that could be done with an environment.
struct Findings {
    MachineProfile machine;
    Planned repair;
    Result<Proposal> undo;
    Result<Proposal> removal;
};

Findings examine(const Request& request, const Context& context) {
    const MachineProfile machine = detectMachine(context.catalog, context.task);
    const auto repair = withoutExceptions([&] { return proposeRepair(request, Machines::of(machine), context); });
    // The user may have given the folder of an application.
    const QString prefix = repair ? repair->target.prefix : request.target.prefix;
    return {machine, planned(repair, repairOperation(request, Machines::of(machine))), proposeUndo(prefix),
            proposeRemoval(prefix)};
}

class CheckPage : public Page {
public:
    explicit CheckPage(Session& session) : Page(session, {}, {}), result_(new VerificationView(session)) {
        obstacle_->setObjectName("repairObstacle");
        steps_->setObjectName("repairSteps");
        setButtonText(QWizard::CommitButton, Text::tr("&Repair"));
        auto* cpu = new QCheckBox(Text::tr("I want the CPU build in this environment"));
        Request& request = session.repair;
        bindControl(cpu, [cpu, &request] { cpu->setChecked(request.torch.wantsCpu()); });
        connect(cpu, &QCheckBox::clicked, this, [this, &request](bool isChosen) {
            request.torch.accelerator.reset();
            if (isChosen) {
                request.torch.accelerator = Accelerator::cpu();
            }
            enter();
        });
        QWidget* options = newColumn({cpu, newToolkitForm(request.toolkit, catalog().pages, [this] { checkSoon(); }),
                                      newCheckBox(Text::tr("Let Jupyter Notebook use this environment"), "repairKernel",
                                                  request.integrations.kernel, [this] { checkSoon(); }),
                                      newLabel(Text::tr("PyTorch from:")),
                                      newTorchSourceBox(request.sources, catalog(), [this] { checkSoon(); }),
                                      newLabel(Text::tr("Further indexes:")),
                                      newExtraIndexBox(request.sources, [this] { checkSoon(); })});
        result_->insert(newRow({addMissing_}, true));
        result_->insert(entries_);
        result_->insert(steps_);
        result_->insert(notes_);
        result_->insert(newBuildersBox(request.workload.builders, [this] { enter(); }));
        for (QWidget* widget : QList<QWidget*>{busy_, obstacle_, result_, buttons_,
                                               new Disclosure(Text::tr("More options"), "repairOptions", options)}) {
            add(widget);
        }
    }

    void enter() override {
        startWaiting();
        if (session().remote) {
            job().run(std::bind_front(planRemotely, session().remote, "repair", session().repair),
                      [this](const Planned& repair) { present({machine(), repair, cancelled(), cancelled()}); });
            return;
        }
        job().run(std::bind_front(examine, session().repair), [this](const Findings& found) { present(found); });
    }

    // Otherwise the next plan on this page would start without a click.
    bool needsAttention() const override { return isComplete() && !session().operation; }

private:
    const QString& prefix() const { return session().repair.target.prefix; }

    void startWaiting() {
        setHeading(Text::tr("Check"), nativePath(prefix()));
        session().operation.reset();
        busy_->show();
        for (QWidget* widget : QList<QWidget*>{obstacle_, result_, buttons_}) {
            widget->hide();
        }
        setCommitPage(false);
        setReady(false);
    }

    void present(const Findings& found) {
        found_ = found;
        session().machine = found.machine;
        busy_->hide();
        buttons_->show();
        undo_->setVisible(found.undo && !found.undo->removesEnvironment);
        remove_->setVisible(found.removal.has_value());
        mirrors_->setVisible(!session().remote && hasKeptMirrors(environmentFolderOf(prefix())));
        const Proposal& repair = found.repair.proposal;
        if (repair.health) {
            result_->present(repair.health->insideRepair(!repair.canStart || !repair.steps().empty()));
            result_->show();
        }
        missing_ = repair.health.value_or(HealthCheck()).project.missingPackages();
        missing_.removeIf([&](const QString& name) {
            return repair.project.names().contains(name) || repair.requirements.contains(name);
        });
        entries_->present(repair.view().entryPoints);
        addMissing_->setText(Text::tr("Add %1").arg(someOf(missing_)));
        addMissing_->parentWidget()->setVisible(!missing_.isEmpty());
        obstacle_->present(std::exchange(notesOfUndo_, {}));
        if (!repair.canStart) {
            obstacle_->present(repair.canStart.error());
        }
        QStringList lines;
        if (repair.canStart && !repair.steps().empty()) {
            session().operation = found.repair.operation;
            lines << numberedSteps(repair.steps());
        }
        notes_->present(repair.canStart ? repair.notes : std::vector<Note>(), session().repair.torch,
                        repair.view().isOnCpu);
        steps_->present(Tone::Plain, lines.isEmpty() ? QString() : Text::tr("Repair will:"), lines.join('\n'));
        setCommitPage(!lines.isEmpty());
        setReady(true);
    }

    void takeBackAfterAsking(const Proposal& proposal) {
        askToGoAhead(this, proposal.steps().at(0).summary, [this, proposal](bool isYes) {
            if (!isYes) {
                return;
            }
            startWaiting();
            run(proposal, [this, proposal](const Result<Outcome>& undone) {
                presentUndone(undone, !proposal.removesEnvironment);
            });
        });
    }

    void resetMirrors() {
        run(proposeResettingMirrors(prefix()), [this](const Result<Outcome>& reset) {
            if (reset) {
                mirrors_->hide();
            } else {
                obstacle_->present(reset.error());
            }
        });
    }

    // The page takes no input meanwhile, since nothing else may work on the environment.
    void run(const Result<Proposal>& proposal, const WizardFrontend::Done& done) {
        setEnabled(false);
        wizard()->button(QWizard::BackButton)->setEnabled(false);
        frontend().run(operationOf(proposal), [this, done](const Result<Outcome>& outcome) {
            setEnabled(true);
            setReady(true);
            if (!workHasEnded()) {
                done(outcome);
            }
        });
    }

    void presentUndone(const Result<Outcome>& undone, bool isStillThere) {
        const std::vector<Note> notes = frontend().notes();
        if (undone && isStillThere) {
            notesOfUndo_ = notes;
            enter();
            return;
        }
        busy_->hide();
        buttons_->setVisible(!undone);
        if (undone) {
            obstacle_->present(Tone::Good, Text::tr("The environment was removed."),
                               notes.empty() ? QString() : notes.back().message);
        } else {
            obstacle_->present(undone.error());
        }
    }

    void addMissing() {
        session().repair.workload.packages += missing_;
        enter();
    }

    Findings found_;
    QStringList missing_;
    QPushButton* addMissing_ = newButton({}, "addMissing", [this] { addMissing(); });
    std::vector<Note> notesOfUndo_;
    QWidget* busy_ = newColumn(
        {newLabel(Text::tr("Computing with this environment's PyTorch. This can take a minute.")), newBusyBar()});
    Banner* obstacle_ = newBannerWithActions();
    VerificationView* result_;
    EntryChooser* entries_ = new EntryChooser(session().repair.workload, [this] { checkSoon(); });
    Banner* steps_ = new Banner;
    NotesView* notes_ = new NotesView([this] { return newBannerWithActions(); }, true);
    QPushButton* undo_ =
        newButton(Text::tr("&Undo the last change"), "undo", [this] { takeBackAfterAsking(*found_.undo); });
    QPushButton* remove_ =
        newButton(Text::tr("Re&move this environment"), "remove", [this] { takeBackAfterAsking(*found_.removal); });
    QPushButton* mirrors_ = newButton(Text::tr("Re&set its mirrors"), "resetMirrors", [this] { resetMirrors(); });
    QWidget* buttons_ = newRow(
        {newButton(Text::tr("Check &again"), "checkAgain", [this] { enter(); }), undo_, remove_, mirrors_}, true);
};

} // namespace

Page* newCheckPage(Session& session) {
    return new CheckPage(session);
}

} // namespace torchsetup
