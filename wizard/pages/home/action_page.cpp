#include "base/files.h"
#include "base/try.h"
#include "forms/install_options.h"
#include "forms/model_chooser.h"
#include "forms/workload_form.h"
#include "frame/page.h"
#include "machine/detect.h"
#include "pages/install/planned_install.h"
#include "system/file_tree.h"
#include "widgets/inputs.h"
#include "widgets/notes_view.h"
#include "widgets/package_list.h"

#include <QComboBox>
#include <QFileDialog>

namespace torchsetup {
namespace {

// How the page speaks of one kind of action.
struct ActionWords {
    QString heading;
    QString purpose;
    QString button;
};

ActionWords wordsFor(Action::Kind kind) {
    const std::array<ActionWords, 8> all{{
        {Text::tr("Add packages"), Text::tr("PyTorch stays as it is, and you can undo this."), Text::tr("&Add")},
        {Text::tr("Upgrade PyTorch"),
         Text::tr("To the newest that your GPU, its driver and your packages allow. You can undo this."),
         Text::tr("&Upgrade")},
        {Text::tr("Export"),
         Text::tr("Writes a file from which a colleague gets the same packages, with or without Torch Setup."),
         Text::tr("&Export")},
        {Text::tr("Copy"), Text::tr("Makes a second environment with the same packages. This one stays as it is."),
         Text::tr("&Copy")},
        {Text::tr("Free disk space"), Text::tr("Every environment keeps working."), Text::tr("&Delete")},
        {Text::tr("Remove"),
         Text::tr("Your own files in the folder stay. A list of its packages is kept, to install them again."),
         Text::tr("&Remove")},
        {Text::tr("Undo"), Text::tr("Puts back the files from before the last change."), Text::tr("&Undo")},
        {Text::tr("Get models"),
         Text::tr("From Hugging Face or its mirror, whichever is faster. Your scripts then find them by themselves."),
         Text::tr("&Get them")},
    }};
    return all.at(static_cast<size_t>(kind));
}

struct PlannedAction {
    std::optional<MachineProfile> machine;
    Planned planned;
};

PlannedAction planAction(const Action& action, std::optional<MachineProfile> machine, const Context& context) {
    if (!machine && action.needsMachine()) {
        machine = detectMachine(context.catalog, context.task);
    }
    const Machines machines = Machines::of(machine.value_or(MachineProfile()));
    const auto proposal = withoutExceptions([&] { return proposeAction(action, machines, context); });
    return {machine, planned(proposal, actionOperation(action, machines))};
}

QString freeFolderBeside(const QString& prefix) {
    QString folder = prefix + "-copy";
    for (int number = 2; isThere(folder); ++number) {
        folder = prefix + "-copy-" + QString::number(number);
    }
    return folder;
}

// Asks what one action needs to know, and shows its plan.
class ActionPage : public Page {
public:
    explicit ActionPage(Session& session) : Page(session, {}, {}) {
        verdict_->setObjectName("actionVerdict");
        for (QWidget* widget :
             QList<QWidget*>{environment_, form_, busy_, verdict_, sizes_, packages_, notes_, options_}) {
            add(widget);
        }
    }

    void enter() override {
        const ActionWords words = wordsFor(action_.kind);
        setHeading(words.heading, words.purpose);
        setButtonText(QWizard::CommitButton, words.button);
        setCommitPage(true);
        environment_->setText(nativePath(action_.request.target.prefix));
        environment_->setVisible(action_.kind != Kind::Clean);
        models_ = nullptr;
        typedModels_.clear();
        removeChildren(form_);
        removeChildren(options_);
        fillForm();
        if (action_.needsMachine() || action_.kind == Kind::Export) {
            SourceRequest& sources = action_.request.sources;
            options_->layout()->addWidget(new Disclosure(
                Text::tr("More options"), "actionOptions",
                newColumn({newLabel(Text::tr("PyTorch from:")), newTorchSourceBox(sources, catalog(), changed_),
                           newLabel(Text::tr("Further indexes:")), newExtraIndexBox(sources, changed_)})));
        }
        check();
    }

protected:
    void check() override {
        setReady(false);
        for (QWidget* widget : QList<QWidget*>{verdict_, sizes_, packages_, notes_}) {
            widget->hide();
        }
        const bool needsOut = action_.kind == Kind::Export || action_.kind == Kind::Clone;
        const bool isFilledIn = action_.kind == Kind::Add ? !action_.request.workload.packages.isEmpty()
                                                          : !needsOut || !action_.out.trimmed().isEmpty();
        busy_->setVisible(isFilledIn);
        if (!isFilledIn) {
            return;
        }
        if (const auto isFull = checkFullPath(action_.out); !isFull) {
            present({session().machine, {{.canStart = isFull}}});
            return;
        }
        if (session().remote) {
            job().run(std::bind_front(planRemotely, session().remote, "add", action_.request),
                      [this](const Planned& there) { present({session().machine, there}); });
            return;
        }
        job().run(std::bind_front(planAction, actionNow(), session().machine),
                  [this](const PlannedAction& found) { present(found); });
    }

private:
    using Kind = Action::Kind;

    // With the models that are typed, beside those that are ticked.
    Action actionNow() const {
        Action action = action_;
        if (!typedModels_.trimmed().isEmpty()) {
            action.request.workload.models << typedModels_;
        }
        return action;
    }

    void addModelChooser(const QString& heading) {
        models_ = new ModelChooser(heading, action_.request.workload.models, changed_);
        addToForm(models_);
    }

    void addToForm(QWidget* widget) { form_->layout()->addWidget(widget); }

    void fillForm() {
        form_->show();
        if (action_.kind == Kind::Add) {
            addPackageBox();
        } else if (action_.kind == Kind::Export) {
            addFileChoice();
        } else if (action_.kind == Kind::Clone) {
            addCopyChoices();
        } else if (action_.kind == Kind::Clean) {
            addToForm(newCheckBox(Text::tr("Keep the old files that an undo needs."), "keepUndo", action_.keepsUndo,
                                  changed_));
            addModelChooser(
                Text::tr("Tick the models to delete. Those that Torch Setup did not download are only shown:"));
        } else if (action_.kind == Kind::Fetch) {
            addToForm(newTextBox(Text::tr("Names of models, such as: google-bert/bert-base-uncased resnet50"),
                                 "fetchModels", typedModels_, changed_));
            addModelChooser(headingOfProjectsModels());
            options_->layout()->addWidget(newModelOptions(action_.request, changed_));
        } else {
            form_->hide();
        }
    }

    void addPackageBox() {
        QStringList& packages = action_.request.workload.packages;
        typedPackages_ = packages.join(' ');
        QLineEdit* box = newTextBox(
            Text::tr("Package names, such as: pandas scikit-learn"), "addPackages", typedPackages_, [this, &packages] {
                packages = typedPackages_.trimmed().isEmpty() ? QStringList() : QStringList{typedPackages_};
                checkSoon();
            });
        addToForm(box);
        addToForm(newBuildersBox(action_.request.workload.builders, changed_));
        box->setFocus();
    }

    void addFileChoice() {
        if (action_.out.isEmpty()) {
            action_.out = nativePath(downloadsFolder() + "/requirements.txt");
        }
        QLineEdit* file = newTextBox(Text::tr("The file to write"), "exportFile", action_.out, changed_);
        auto* format = new QComboBox;
        format->setObjectName("exportFormat");
        format->setAccessibleName(Text::tr("Format"));
        format->addItem(Text::tr("requirements.txt, for pip or uv"), "requirements.txt");
        format->addItem(Text::tr("environment.yml, for conda"), "environment.yml");
        format->addItem(Text::tr("pylock.toml, with the exact files, for uv or a new pip"), "pylock.toml");
        format->setCurrentIndex(std::max(0, format->findData(QFileInfo(tidyPath(action_.out)).fileName())));
        const auto putInto = [file, format](const QString& folder) {
            file->setText(nativePath(QDir(folder).filePath(format->currentData().toString())));
        };
        connect(format, &QComboBox::currentIndexChanged, this,
                [this, putInto] { putInto(parentOf(tidyPath(action_.out))); });
        addToForm(format);
        addToForm(newRow({file, newButton(Text::tr("B&rowse..."), "browse", [this, putInto] {
                              if (const QString folder = QFileDialog::getExistingDirectory(this); !folder.isEmpty()) {
                                  putInto(folder);
                              }
                          })}));
    }

    void addCopyChoices() {
        if (action_.out.isEmpty()) {
            action_.out = nativePath(freeFolderBeside(action_.request.target.prefix));
        }
        QLineEdit* folder = newTextBox(Text::tr("An empty folder for the copy"), "cloneFolder", action_.out, changed_);
        auto* python = new QComboBox;
        python->setObjectName("clonePython");
        python->setAccessibleName("Python");
        python->addItem(Text::tr("The same Python: the files are copied, with no download"));
        const CatalogBuild& newest = catalog().builds.front();
        constexpr int oldestOffered = 8;
        for (int minor = newest.newestPython.part(1); minor >= oldestOffered; --minor) {
            python->addItem("Python " + Version(3, minor).text(), Version(3, minor).text());
        }
        std::optional<Version>& chosen = action_.request.torch.python;
        python->setCurrentIndex(chosen ? python->findData(chosen->text()) : 0);
        connect(python, &QComboBox::currentIndexChanged, this, [this, python, &chosen] {
            chosen = Version::parse(python->currentData().toString());
            checkSoon();
        });
        addToForm(newLabel(Text::tr("Copy it to:")));
        addToForm(newRow({folder, newFolderButton(Text::tr("B&rowse..."), folder)}));
        addToForm(python);
    }

    void present(const PlannedAction& found) {
        session().machine = found.machine;
        busy_->hide();
        const Proposal& proposal = found.planned.proposal;
        const PlanView view = proposal.view();
        if (models_ != nullptr && proposal.plan) {
            PlanView listed = view;
            std::erase_if(listed.models, [](const ListedModel& model) { return model.from.isEmpty(); });
            models_->present(listed);
        }
        if (view.obstacle) {
            verdict_->present(*view.obstacle, [this] { checkSoon(); });
            return;
        }
        notes_->present(view.notes, action_.request.torch, view.isOnCpu);
        packages_->present(view);
        if (view.steps.empty()) {
            const bool isUnasked = action_.kind == Kind::Fetch && proposal.modelFiles.empty();
            verdict_->present(isUnasked ? Tone::Plain : Tone::Good, {}, action_.describeNothingToDo(proposal));
            return;
        }
        const QString heading = action_.kind == Kind::Clean
                                    ? Text::tr("This frees %1.").arg(formatBytes(view.freedBytes))
                                    : Text::tr("Torch Setup will:");
        verdict_->present(view.removesEnvironment ? Tone::Warning : Tone::Plain, heading, numberedSteps(view.steps));
        sizes_->setText(describeSizes(view));
        sizes_->setVisible(action_.needsMachine() && (view.downloadBytes > 0 || action_.kind == Kind::Clone));
        session().operation = found.planned.operation;
        setReady(true);
    }

    Action& action_ = session().action;
    Changed changed_ = [this] { checkSoon(); };
    QString typedPackages_;
    QString typedModels_;
    ModelChooser* models_ = nullptr;
    QLabel* environment_ = newLabel({}, "strong");
    QWidget* form_ = newColumn({});
    QWidget* busy_ = newColumn({newLabel(Text::tr("Working out what to do...")), newBusyBar()});
    Banner* verdict_ = newBannerWithActions();
    PackageList* packages_ = new PackageList;
    QLabel* sizes_ = newLabel({}, "strong");
    NotesView* notes_ = new NotesView([this] { return newBannerWithActions(); }, false);
    QWidget* options_ = newColumn({});
};

} // namespace

Page* newActionPage(Session& session) {
    return new ActionPage(session);
}

} // namespace torchsetup
