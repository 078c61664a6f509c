#include "forms/local_files_form.h"
#include "forms/model_chooser.h"
#include "forms/torch_form.h"
#include "forms/workload_form.h"
#include "frame/page.h"
#include "operations/workload/project_notes.h"
#include "widgets/notes_view.h"
#include "widgets/package_list.h"

namespace torchsetup {
namespace {

class VersionPage : public Page {
public:
    explicit VersionPage(Session& session)
        : Page(session, Text::tr("Version"),
               Text::tr("PyTorch comes in many builds, each made for certain cards, drivers and Pythons.")),
          chooser_(new TorchForm(session.request.torch, session.catalog, [this] { enter(); })),
          files_(new LocalFilesForm(session, [this] { enter(); })),
          project_(new WorkloadForm(session.request.workload, session.catalog.companions, [this] { checkSoon(); })),
          workload_(newColumn(
              {project_, newToolkitForm(session.request.toolkit, session.catalog.pages, [this] { checkSoon(); })})) {
        verdict_->setObjectName("recommendation");
        for (QWidget* widget : QList<QWidget*>{
                 verdict_, offers_, files_, workload_, checking_, notes_, models_, packageList_,
                 new Disclosure(Text::tr("Choose the version yourself"), "chooseMyself", chooser_), byHand_}) {
            add(widget);
        }
    }

    // The catalog answers at once; the sources are asked meanwhile.
    void enter() override {
        const Request& request = session().request;
        session().forgetFacts();
        setReady(false);
        files_->refresh();
        const bool hasBundle = !request.bundleFolder().isEmpty();
        workload_->setVisible(!hasBundle);
        const bool catalogDecides = !hasBundle && request.sources.files.isEmpty() &&
                                    request.workload.projects.isEmpty() && !request.torch.nightly &&
                                    request.torch.torch <= catalog().builds.front().release;
        if (catalogDecides && !hasAskedSources_) {
            present(resolve(machine(), catalog(), request.torch));
        }
        checking_->setVisible(!isRechecking());
        job().run(
            [request, machines = Machines::of(machine()), facts = session().facts](const Context& context) {
                return proposeInstall(request, machines, ProposalFor::Recommendation, context, facts.get());
            },
            [this](const Result<Proposal>& proposal) { accept(proposal); });
    }

private:
    void accept(const Result<Proposal>& proposal) {
        checking_->hide();
        hasAskedSources_ = true;
        const Result<Build> build = proposal ? proposal->build() : failureOf(proposal);
        const Recommendation recommendation =
            proposal ? proposal->available.recommendation : Recommendation{.build = build};
        present(recommendation);
        session().notesSeen = recommendation.notes;
        if (build) {
            commands_->setPlainText(proposal->manualCommands.join('\n'));
            project_->present(proposal->project);
        }
        models_->present(proposal ? proposal->view() : PlanView());
        packageList_->present(build && proposal->requirements.size() > 1 ? proposal->view() : PlanView());
        setReady((proposal && proposal->plan) || isForNextPage(build.error()));
        // Correcting the project's file, or putting the stick back, is then enough to go on.
        if (!isComplete() && build.error().kind == Failure::Failed) {
            checkAgainIn(std::chrono::seconds(3));
        }
    }

    // The sources and the environment are chosen there, and that page lets no fault through.
    bool isForNextPage(const Error& error) const {
        const Request& request = session().request;
        const SourceRequest& sources = request.sources;
        const TargetRequest& target = request.target;
        return error.code == codes::indexHasNoBuild || error.code == codes::notOnPypi || !sources.torch.isEmpty() ||
               !sources.pypiIndex.isEmpty() || !sources.condaChannel.isEmpty() || !target.prefix.isEmpty() ||
               !target.basePython.isEmpty() || target.kind || request.isViaConda();
    }

    void present(const Recommendation& recommendation) {
        if (recommendation.build) {
            const bool isOnCpu = recommendation.build->computesOn == Accelerator::Kind::Cpu;
            verdict_->present(isOnCpu ? Tone::Plain : Tone::Good, recommendation.build->titleWithPython(),
                              recommendation.reason);
        } else {
            verdict_->present(recommendation.build.error());
        }
        std::vector<Note> notes = recommendation.notes;
        std::erase_if(notes, [&](const Note& note) {
            return note.level == Note::Level::Blocker || note.code == "guessed" ||
                   note.message == recommendation.reason;
        });
        notes_->present(notes, session().request.torch,
                        !recommendation.build || recommendation.build->computesOn == Accelerator::Kind::Cpu);
        presentOffers(recommendation.build ? std::vector<Build>() : recommendation.alternatives);
        byHand_->setVisible(recommendation.build.has_value());
        if (!recommendation.candidates.empty()) {
            chooser_->present(recommendation, machine());
        }
    }

    void presentOffers(const std::vector<Build>& builds) {
        removeChildren(offers_);
        for (const Build& build : builds) {
            const QString title = build.titleWithPython();
            QPushButton* offer = newButton(Text::tr("Use %1").arg(title), "offer", [this, build] {
                Request& request = session().request;
                request.torch.torch = build.release;
                request.torch.nightly = build.isNightly();
                request.torch.accelerator = build.accelerator;
                request.torch.python = request.workload.projects.isEmpty() ? std::optional(build.python) : std::nullopt;
                enter();
            });
            offers_->layout()->addWidget(newRow({offer}, true));
        }
        offers_->setVisible(!builds.empty());
    }

    bool hasAskedSources_ = false;
    Banner* verdict_ = newBannerWithActions();
    QWidget* offers_ = newColumn({});
    NotesView* notes_ = new NotesView([this] { return newBannerWithActions(); }, false);
    QWidget* checking_ =
        newRow({newLabel(Text::tr("Checking that the download sources have it..."), "quiet"), newBusyBar()});
    TorchForm* chooser_;
    LocalFilesForm* files_;

    WorkloadForm* project_;
    QWidget* workload_;
    ModelChooser* models_ = newProjectsModelChooser(session().request, [this] { checkSoon(); });
    PackageList* packageList_ = new PackageList;
    QPlainTextEdit* commands_ = newTextView(Text::tr("Commands"), 90);
    Disclosure* byHand_ = new Disclosure(Text::tr("The same as conda and pip commands"), "commands", commands_);
};

} // namespace

Page* newVersionPage(Session& session) {
    return new VersionPage(session);
}

} // namespace torchsetup
