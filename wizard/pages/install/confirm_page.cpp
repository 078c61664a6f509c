#include "forms/entry_chooser.h"
#include "forms/model_chooser.h"
#include "frame/page.h"
#include "machine/detect.h"
#include "operations/full_proposal.h"
#include "pages/install/planned_install.h"
#include "resolve/driver_need.h"
#include "widgets/notes_view.h"
#include "widgets/package_list.h"
#include "widgets/plan_table.h"

#include <QCheckBox>

namespace torchsetup {
namespace {

Planned planHere(const Request& request, const MachineProfile& machine, const Context& context) {
    const auto propose = [&] {
        return proposeInstall(request, Machines::of(machine), ProposalFor::Installing, context);
    };
    const auto proposal = withoutExceptions([&] { return proposeInFull(propose, context); });
    if (!proposal) {
        return {{.canStart = failureOf(proposal)}};
    }
    return {*proposal, agreedInstall(*proposal, request, machine)};
}

// The whole plan on one page: a short table, what needs a decision, and the rest folded.
class ConfirmPage : public Page {
public:
    explicit ConfirmPage(Session& session)
        : Page(session, Text::tr("Confirm the set-up"), Text::tr("Nothing is changed until you click Install.")) {
        obstacle_->setObjectName("confirmVerdict");
        setButtonText(QWizard::CommitButton, Text::tr("&Install"));
        for (QWidget* widget : QList<QWidget*>{busy_, obstacle_, table_, entries_, starter_, models_, notes_, steps_,
                                               packages_, newRow({change_}, true)}) {
            add(widget);
        }
    }

    void enter() override {
        if (session().goal == Goal::Offline) {
            switchToEachStep(OfflineId); // a bundle was dropped
            return;
        }
        setCommitPage(true);
        setReady(false);
        session().forgetFacts();
        for (QWidget* widget : QList<QWidget*>{obstacle_, table_, notes_, steps_, packages_}) {
            widget->hide();
        }
        starter_->setVisible(session().request.workload.projects.isEmpty());
        busy_->show();
        if (session().remote) {
            job().run(std::bind_front(planRemotely, session().remote, "install", session().request),
                      [this](const Planned& planned) { present(planned); });
        } else if (session().machine) {
            plan();
        } else {
            job().run([](const Context& context) { return detectMachine(context.catalog, context.task); },
                      [this](const MachineProfile& found) {
                          session().machine = found;
                          plan();
                      });
        }
    }

private:
    void plan() {
        // A missing driver has a page of its own.
        if (const auto need = driverNeedOf(machine(), catalog(), session().request.torch).kind;
            need == DriverNeed::Kind::Required || need == DriverNeed::Kind::Blocked) {
            QTimer::singleShot(0, this, [this] { switchToEachStep(DriverId); });
            return;
        }
        job().run(std::bind_front(planHere, session().request, machine()),
                  [this](const Planned& planned) { present(planned); });
    }

    void present(const Planned& planned) {
        busy_->hide();
        const PlanView view = planned.proposal.view();
        entries_->present(view.obstacle ? std::vector<EntryPoint>() : view.entryPoints);
        models_->present(view);
        if (view.obstacle) {
            obstacle_->present(*view.obstacle, [this] { checkSoon(); });
            return;
        }
        table_->present(view, session().remote ? session().remote->address().shown() : QString());
        std::vector<Note> notes = view.notes;
        std::erase_if(notes,
                      [&](const Note& note) { return note.message == view.reason || note.code == "project-folder"; });
        if (!view.reason.isEmpty()) {
            notes.insert(notes.begin(), {"reason", Note::Level::Info, view.reason});
        }
        notes_->present(notes, session().request.torch, view.isOnCpu);
        stepsText_->setText(numberedSteps(view.steps));
        packages_->present(view);
        steps_->setVisible(!view.steps.empty());
        session().operation = planned.operation;
        setReady(true);
    }

    void changeChoices() {
        if (session().remote) {
            startFlow(Goal::QuickSetUp);
        } else {
            switchToEachStep(VersionId);
        }
    }

    QWidget* busy_ = newColumn({newLabel(Text::tr("Choosing the PyTorch that suits this computer...")), newBusyBar()});
    Banner* obstacle_ = newBannerWithActions();
    PlanTable* table_ = new PlanTable;
    EntryChooser* entries_ = new EntryChooser(session().request.workload, [this] { checkSoon(); });
    QCheckBox* starter_ = newCheckBox(Text::tr("A starter set: Jupyter Notebook, matplotlib and pandas"),
                                      "confirmStarter", session().request.workload.starter, [this] { checkSoon(); });
    ModelChooser* models_ = newProjectsModelChooser(session().request, [this] { checkSoon(); });
    NotesView* notes_ = new NotesView([this] { return newBannerWithActions(); }, true);
    QLabel* stepsText_ = newLabel();
    Disclosure* steps_ = new Disclosure(Text::tr("What Torch Setup will do"), "confirmSteps", stepsText_);
    PackageList* packages_ = new PackageList;
    QPushButton* change_ =
        newButton(Text::tr("C&hange the version or the folder"), "changeChoices", [this] { changeChoices(); });
};

} // namespace

Page* newConfirmPage(Session& session) {
    return new ConfirmPage(session);
}

} // namespace torchsetup
