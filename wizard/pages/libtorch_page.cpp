#include "base/try.h"
#include "environment/paths.h"
#include "forms/torch_form.h"
#include "frame/page.h"
#include "machine/detect.h"
#include "system/file_tree.h"
#include "widgets/notes_view.h"

namespace torchsetup {
namespace {

class LibTorchPage : public Page {
public:
    explicit LibTorchPage(Session& session)
        : Page(session, Text::tr("LibTorch for C++"),
               Text::tr("LibTorch is PyTorch as a C++ library. For Python you do not need it.")),
          chooser_(new TorchForm(session.libTorch.request.torch, session.catalog, [this] { enter(); })) {
        verdict_->setObjectName("libTorchVerdict");
        setButtonText(QWizard::CommitButton, Text::tr("&Download"));
        chooser_->hidePythonChoices();
        const Changed changed = [this] { checkSoon(); };
        QLineEdit* folder =
            newTextBox(Text::tr("An empty folder for LibTorch"), "libTorchOut", wanted_.folder, changed);
        QCheckBox* debug = newCheckBox(Text::tr("The build for debugging, for Visual Studio's Debug configuration"),
                                       "libTorchDebug", wanted_.isDebug, changed);
        for (QWidget* widget : QList<QWidget*>{
                 verdict_, newRow({folder, newFolderButton(Text::tr("B&rowse..."), folder)}), debug, steps_, notes_,
                 new Disclosure(Text::tr("Choose the version yourself"), "chooseLibTorch", chooser_)}) {
            add(widget);
        }
        debug->setVisible(hostOs == Os::Windows);
    }

    void initializePage() override {
        if (wanted_.folder.isEmpty()) {
            wanted_.folder = nativePath(parentOf(environmentsFolder()) + "/libtorch");
        }
        Page::initializePage();
    }

    void enter() override {
        setCommitPage(true);
        setReady(false);
        verdict_->present(Tone::Plain, Text::tr("Checking that the download sources have it..."));
        steps_->hide();
        notes_->hide();
        if (const auto isFull = checkFullPath(wanted_.folder); !isFull) {
            verdict_->present(isFull.error());
            return;
        }
        job().run(
            [wanted = wanted_, known = session().machine](const Context& context) {
                const MachineProfile machine = known ? *known : detectMachine(context.catalog, context.task);
                return std::pair(machine, withoutExceptions([&] { return proposeLibTorch(wanted, machine, context); }));
            },
            [this](const auto& found) {
                session().machine = found.first;
                present(found.second);
            });
    }

private:
    void present(const Result<Proposal>& proposal) {
        if (proposal && !proposal->available.recommendation.candidates.empty()) {
            Recommendation offered = proposal->available.recommendation;
            std::erase_if(offered.candidates, [](const Candidate& each) { return libTorchPath(each.build).isEmpty(); });
            chooser_->present(offered, machine());
        }
        if (const Result<> ready = proposal ? proposal->canStart : failureOf(proposal); !ready) {
            verdict_->present(ready.error(), [this] { checkSoon(); });
            return;
        }
        const Build& build = *proposal->build();
        const QString reason = proposal->available.recommendation.reason;
        const QString sizes = Text::tr("About %1 to download, and %2 of disk space.")
                                  .arg(formatBytes(proposal->downloadBytes), formatBytes(proposal->diskBytes));
        verdict_->present(Tone::Good, QString("LibTorch %1 (%2)").arg(build.releaseName(), build.accelerator.title()),
                          reason + (proposal->downloadBytes > 0 ? '\n' + sizes : QString()));
        steps_->setText(numberedSteps(proposal->steps()));
        steps_->show();
        std::vector<Note> notes = proposal->notes;
        std::erase_if(notes, [&](const Note& note) { return note.message == reason; });
        notes_->present(notes, wanted_.request.torch, proposal->view().isOnCpu);
        Operation operation = libTorchOperation(wanted_, machine());
        operation.agreed = *proposal;
        session().operation = operation;
        setReady(!wanted_.folder.trimmed().isEmpty());
    }

    LibTorchRequest& wanted_ = session().libTorch;
    TorchForm* chooser_;
    Banner* verdict_ = newBannerWithActions();
    QLabel* steps_ = newLabel();
    NotesView* notes_ = new NotesView([this] { return newBannerWithActions(); }, false);
};

} // namespace

Page* newLibTorchPage(Session& session) {
    return new LibTorchPage(session);
}

} // namespace torchsetup
