#include "forms/install_options.h"
#include "forms/model_chooser.h"
#include "forms/workload_form.h"
#include "frame/page.h"
#include "widgets/notes_view.h"

#include <QComboBox>
#include <QFileDialog>

namespace torchsetup {
namespace {

QComboBox* newCardBox(const Catalog& catalog) {
    static const QRegularExpression usual(
        R"(\A(GeForce [GR]TX \d{4}( Ti| SUPER)*|Tesla \w+|RTX A?\d{4}|[AHL]\d+S?)\z)");
    QStringList names = catalog.nvidiaNameByDeviceId.values().filter(usual);
    names.removeDuplicates();
    names.sort();
    auto* box = new QComboBox;
    box->setObjectName("card");
    box->setEditable(true);
    box->addItems(names);
    box->setCurrentIndex(-1);
    box->setAccessibleName(Text::tr("Or a card, by its name"));
    box->lineEdit()->setPlaceholderText(box->accessibleName());
    return box;
}

class BundlePage : public Page {
public:
    explicit BundlePage(Session& session)
        : Page(session, Text::tr("Make a bundle"),
               Text::tr("One folder works for all these computers. Copy it to a USB stick or a share.")) {
        obstacle_->setObjectName("bundleObstacle");
        system_->addItems({"Windows", "Linux"});
        system_->setObjectName("cardSystem");
        system_->setAccessibleName(Text::tr("That computer's system"));
        setButtonText(QWizard::CommitButton, Text::tr("&Make the bundle"));
        const Changed changed = [this] { checkSoon(); };
        QLineEdit* folder =
            newTextBox(Text::tr("An empty folder for the bundle"), "bundleOut", bundle_.folder, changed);
        QLineEdit* program = newTextBox(Text::tr("The folder of Torch Setup for Windows"), "windowsProgram",
                                        bundle_.windowsProgram, changed);
        QWidget* more = newColumn({newCheckBox(Text::tr("Include NVIDIA's driver for computers that need one"),
                                               "bundleDriver", bundle_.request.driver.install, changed),
                                   newLabel(Text::tr("PyTorch from:")),
                                   newTorchSourceBox(bundle_.request.sources, catalog(), changed), program});
        program->setVisible(hostOs != Os::Windows);
        for (QWidget* widget : QList<QWidget*>{
                 newRow({machines_, newButton(Text::tr("&Clear"), "clearMachines",
                                              [this] {
                                                  bundle_.machines.clear();
                                                  bundle_.request.torch = {}; // chosen for those computers
                                                  assumptions_.clear();
                                                  enter();
                                              })}),
                 newRow({newButton(Text::tr("Add &profiles..."), "addProfiles", [this] { addProfiles(); }), card_,
                         system_, newButton(Text::tr("&Add"), "addCard", [this] { addCard(); })},
                        true),
                 newRow({folder, newFolderButton(Text::tr("B&rowse..."), folder)}), obstacle_, code_, models_, steps_,
                 notes_, new WorkloadForm(bundle_.request.workload, session.catalog.companions, changed),
                 new Disclosure(Text::tr("More options"), "bundleOptions", more)}) {
            add(widget);
        }
    }

    void enter() override {
        QStringList names;
        for (const NamedMachine& machine : bundle_.machines) {
            names << machine.name;
        }
        machines_->setText(names.isEmpty() ? Text::tr("Add each computer, by its saved profile or nvidia-smi output.")
                                           : Text::tr("For: %1").arg(names.join(", ")));
        code_->setVisible(!bundle_.request.workload.projects.isEmpty() || bundle_.holdsCode);
        setCommitPage(true);
        setReady(false);

        obstacle_->setVisible(isRechecking());
        steps_->hide();
        notes_->hide();
        if (const auto isFull = checkFullPath(bundle_.folder); !isFull) {
            obstacle_->present(isFull.error());
        } else if (!names.isEmpty() && !bundle_.folder.isEmpty()) {
            job().run(std::bind_front(proposeBundle, bundle_),
                      [this](const Result<Proposal>& proposal) { present(proposal); });
        }
    }

private:
    void addProfiles() {
        const auto machines = readNamedMachines(QFileDialog::getOpenFileNames(this));
        if (!machines) {
            obstacle_->present(machines.error());
            return;
        }
        std::ranges::copy(*machines, std::back_inserter(bundle_.machines));
        enter();
    }

    void addCard() {
        const auto machine =
            machineWithCard(card_->currentText(), osNamed(system_->currentText().toLower()), {}, catalog());
        if (!machine) {
            obstacle_->present(machine.error());
            return;
        }
        bundle_.machines.push_back({card_->currentText().simplified(), *machine});
        assumptions_.push_back(assumedDriverNote(*machine));
        enter();
    }

    void present(const Result<Proposal>& proposal) {
        models_->present(proposal ? proposal->view() : PlanView());
        if (const Result<> possible = proposal ? proposal->canStart : failureOf(proposal); !possible) {
            obstacle_->present(possible.error(), [this] { checkSoon(); });
            checkAgainIn(std::chrono::seconds(15));
            return;
        }
        obstacle_->hide();
        Operation operation = bundleOperation(bundle_);
        operation.agreed = *proposal;
        session().operation = operation;
        steps_->setText(numberedSteps(proposal->steps()));
        steps_->show();
        std::vector<Note> notes = assumptions_;
        notes.insert(notes.end(), proposal->notes.begin(), proposal->notes.end());
        notes_->present(notes, bundle_.request.torch, proposal->view().isOnCpu);
        setReady(true);
    }

    BundleRequest& bundle_ = session().bundle;
    std::vector<Note> assumptions_;
    QLabel* machines_ = newLabel({}, "strong");
    QComboBox* card_ = newCardBox(catalog());
    QComboBox* system_ = new QComboBox;
    Banner* obstacle_ = newBannerWithActions();
    QLabel* steps_ = newLabel();
    NotesView* notes_ = new NotesView([] { return new Banner; }, false);
    QCheckBox* code_ = newCheckBox(Text::tr("Put the project's own files into the bundle too."), "bundleCode",
                                   bundle_.holdsCode, [this] { checkSoon(); });
    ModelChooser* models_ =
        new ModelChooser(headingOfProjectsModels(), bundle_.request.workload.models, [this] { checkSoon(); });
};

} // namespace

Page* newBundlePage(Session& session) {
    return new BundlePage(session);
}

} // namespace torchsetup
