#include "base/files.h"
#include "base/try.h"
#include "environment/inventory/discovery.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "forms/install_options.h"
#include "frame/page.h"
#include "pages/install/planned_install.h"
#include "widgets/notes_view.h"
#include "widgets/package_list.h"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QStandardItemModel>

namespace torchsetup {
namespace {

Result<Proposal> review(const Request& request, const MachineProfile& machine, const std::shared_ptr<FactCache>& facts,
                        const Context& context) {
    TRY(checkFullPath(request.target.prefix));
    return proposeInstall(request, Machines::of(machine), ProposalFor::Installing, context, facts.get());
}

class ReviewPage : public Page {
public:
    explicit ReviewPage(Session& session)
        : Page(session, Text::tr("Location and review"),
               Text::tr("PyTorch goes into an environment: a folder with a Python and packages of its own.")),
          folder_(newTextBox(Text::tr("Folder"), "folder", session.request.target.prefix, [this] { checkSoon(); })),
          envsDir_(newCheckBox(Text::tr("Let \"conda activate\" find it by name (adds a line to your .condarc)"),
                               "addEnvsDir", session.request.target.addEnvsDir, [this] { checkSoon(); })),
          miniforge_(newCheckBox(Text::tr("Also install Miniforge, for the conda commands in tutorials"), "miniforge",
                                 session.request.target.miniforge, [this] { checkSoon(); })) {
        obstacle_->setObjectName("obstacle");
        where_->setObjectName("where");
        where_->setAccessibleName(Text::tr("Environment"));
        where_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        where_->addItem(Text::tr("A new environment (recommended)"));
        connect(where_, &QComboBox::currentIndexChanged, this, [this](int index) { chooseWhere(index); });
        setButtonText(QWizard::CommitButton, Text::tr("&Install"));
        QWidget* more =
            newColumn({miniforge_, newInstallOptions(session, [this] { checkSoon(); }), newRow({copyLinks_}, true)});
        for (QWidget* widget : QList<QWidget*>{
                 where_, newRow({folder_, newButton(Text::tr("B&rowse..."), "browse", [this] { browse(); })}), envsDir_,
                 busy_, obstacle_, sizes_, steps_, packages_, notes_,
                 newLabel(Text::tr("conda and venv each make environments. pip installs packages into one."), "quiet"),
                 new Disclosure(Text::tr("More options"), "moreOptions", more)}) {
            add(widget);
        }
        where_->hide();
        envsDir_->hide();
    }

    void enter() override {
        setCommitPage(true);

        setReady(false);
        check();
        if (!hasListed_) {
            finder_.run([](const Context& context) { return findPythons(knownEnvironments(), context.task); },
                        [this](const std::vector<FoundPython>& found) { list(found); });
        }
    }

protected:
    void check() override {
        busy_->setVisible(!isRechecking());
        for (QWidget* outdated :
             isRechecking() ? QList<QWidget*>() : QList<QWidget*>{sizes_, steps_, packages_, notes_}) {
            outdated->hide();
        }
        job().run(std::bind_front(review, session().request, machine(), session().facts),
                  [this](const Result<Proposal>& result) { present(result); });
    }

private:
    void list(const std::vector<FoundPython>& found) {
        hasListed_ = true;
        pythons_ = found;
        for (const FoundPython& python : found) {
            const QString text =
                python.kind == FoundPython::Kind::Plain ? Text::tr("A new venv from %1") : Text::tr("Into %1");
            where_->addItem(text.arg(nativePath(python.prefix)) + " (" + python.describe() + ')');
            static_cast<QStandardItemModel*>(where_->model())
                ->item(where_->count() - 1)
                ->setEnabled(python.obstacle().isEmpty());
        }
        where_->setVisible(!found.empty());
    }

    void chooseWhere(int index) {
        const FoundPython python = index > 0 ? pythons_.at(index - 1) : FoundPython();
        const bool isBase = python.kind == FoundPython::Kind::Plain;
        session().request.target.basePython = isBase ? python.executable : QString();
        folder_->setText(isBase ? QString() : nativePath(python.prefix));
        checkSoon();
    }

    void browse() {
        const QString chosen = QFileDialog::getExistingDirectory(this, {}, nearestExistingFolder(folder_->text()));
        if (!chosen.isEmpty()) {
            // People pick the place for the folder, such as D:\, more often than the folder itself.
            folder_->setText(nativePath(
                QDir(chosen).isEmpty() || Environment::open(chosen) ? chosen : QDir(chosen).filePath("pytorch")));
        }
    }

    void present(const Result<Proposal>& result) {
        const Proposal proposal = result ? *result : Proposal{.canStart = failureOf(result)};
        busy_->hide();
        sizes_->setVisible(proposal.plan && proposal.build());
        steps_->setVisible(proposal.plan != nullptr);
        packages_->present(proposal.view());
        if (result) {
            presentTarget(proposal.target);
        }
        if (proposal.plan) {
            presentPlan(proposal.view());
        }
        std::vector<Note> notes = proposal.notes;
        std::erase_if(notes, [&](const Note& note) {
            return !proposal.canStart || std::ranges::count(session().notesSeen, note) > 0;
        });
        notes_->present(notes, session().request.torch, proposal.view().isOnCpu);

        setReady(proposal.canStart.has_value());
        if (proposal.canStart) {
            obstacle_->hide();
            session().operation = agreedInstall(proposal, session().request, machine());
            return;
        }
        obstacle_->present(proposal.canStart.error(), [this] {
            session().forgetFacts();
            checkSoon();
        });
        // Freeing space or plugging in the cable is then enough to go on. Asking the sources again costs more.
        checkAgainIn(std::chrono::seconds(proposal.available.wheels.empty() ? 10 : 2));
    }

    void presentTarget(const Target& target) {
        // Our own proposal is shown, but stays out of the request, so that it follows the options.
        if (session().request.target.prefix.isEmpty() && !folder_->isModified()) {
            const QSignalBlocker quiet(folder_);
            folder_->setText(nativePath(target.prefix));
        }
        // A folder that was typed afterwards overrules the list.
        if (const int index = where_->currentIndex(); index > 0 && session().request.target.basePython.isEmpty() &&
                                                      pythons_.at(index - 1).prefix != target.prefix) {
            const QSignalBlocker quiet(where_);
            where_->setCurrentIndex(0);
        }
        if (target.exists && where_->currentIndex() == 0) {
            where_->setItemText(0, Text::tr("Into %1").arg(nativePath(target.prefix)));
        } else {
            where_->setItemText(0, Text::tr("A new environment (recommended)"));
        }
        envsDir_->setVisible(target.couldBeNamed || target.addsEnvsFolder);
        miniforge_->setVisible(target.condaRoot.isEmpty() || target.installsMiniforge);
    }

    void presentPlan(const PlanView& view) {
        sizes_->setText(describeSizes(view));
        steps_->setText(
            view.steps.empty()
                ? Text::tr("This environment already has all of that, and PyTorch works. Nothing will be changed.")
                : Text::tr("Torch Setup will:") + '\n' + numberedSteps(view.steps));
        links_ = view.links;
        copyLinks_->setVisible(!links_.isEmpty());
    }

    QComboBox* where_ = new QComboBox;
    QLineEdit* folder_;
    QCheckBox* envsDir_;
    QCheckBox* miniforge_;
    QWidget* busy_ = newColumn({newLabel(Text::tr("Working out what to do...")), newBusyBar()});
    Banner* obstacle_ = newBannerWithActions();
    QLabel* sizes_ = newLabel({}, "strong");
    QLabel* steps_ = newLabel();
    PackageList* packages_ = new PackageList;
    NotesView* notes_ = new NotesView([this] { return newBannerWithActions(); }, false);
    QPushButton* copyLinks_ = newButton(Text::tr("Copy &links for a download manager"), "copyLinks",
                                        [this] { copyToClipboard(links_.join('\n'), copyLinks_); });
    QStringList links_;
    std::vector<FoundPython> pythons_;
    bool hasListed_ = false;
    BackgroundJob finder_{session()};
};

} // namespace

Page* newReviewPage(Session& session) {
    return new ReviewPage(session);
}

} // namespace torchsetup
