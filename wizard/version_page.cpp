#include "page.h"
#include "setup/manual_commands.h"
#include "version_chooser.h"

namespace torchsetup {
namespace {

class VersionPage : public Page {
public:
    explicit VersionPage(Session& session)
        : Page(session, Text::tr("Version"), Text::tr("PyTorch comes in many builds. This one suits your computer.")),
          chooser_(new VersionChooser(session.wishes, [this] { enter(); })) {
        verdict_->setObjectName("recommendation");
        for (QWidget* widget :
             QList<QWidget*>{verdict_, offers_, notes_, checking_,
                             new Disclosure(Text::tr("Choose myself"), "chooseMyself", chooser_), byHand_}) {
            add(widget);
        }
    }

    int nextId() const override { return LocationId; }

    // The catalog answers at once; the sources are asked meanwhile.
    void enter() override {
        const MachineProfile machine = session().machine.value_or(MachineProfile());
        const Wishes wishes = session().wishes;
        session().plan.reset();
        setReady(false);
        if (wishes.torch <= shippedCatalog().builds.front().release && !hasAskedSources_) {
            present(advise(machine, shippedCatalog(), wishes));
        }
        checking_->show();
        worker().run([machine, wishes](const Task& task) { return makePlan(machine, wishes, PlanFor::Advice, task); },
                     [this](const Result<Plan>& plan) { accept(plan); });
    }

private:
    void accept(const Result<Plan>& plan) {
        checking_->hide();
        hasAskedSources_ = true;
        // The sources and the base Python are chosen on the next page, which lets no such fault through.
        if (!plan) {
            verdict_->present(plan.error());
            setReady(true);
            return;
        }
        present(plan->selection.advice);
        if (plan->selection.advice.build) {
            session().plan = *plan;
            commands_->setPlainText(manualCommands(*plan).join('\n'));
            setReady(true);
        } else if (const QString code = plan->selection.advice.build.error().code;
                   code == "index-has-no-build" || code == "not-on-pypi") {
            setReady(true);
        }
    }

    void present(const Advice& advice) {
        if (advice.build) {
            const bool isUnwishedCpu = advice.build->device == "cpu" && session().wishes.variant != "cpu";
            verdict_->present(isUnwishedCpu ? Tone::Warning : Tone::Good,
                              Text::tr("%1 with Python %2").arg(advice.build->title(), advice.build->python.text()),
                              advice.reason);
        } else {
            verdict_->present(advice.build.error());
        }
        std::vector<Note> notes = advice.notes;
        std::erase_if(notes, [&](const Note& note) {
            return note.level == Note::Level::Blocker || note.message == advice.reason;
        });
        notes_->present(notes);
        presentOffers(advice.build ? std::vector<Build>() : advice.alternatives);
        byHand_->setVisible(advice.build.has_value());
        chooser_->present(advice, session().machine.value_or(MachineProfile()));
    }

    void presentOffers(const std::vector<Build>& builds) {
        for (QWidget* old : offers_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            old->hide();
            old->deleteLater();
        }
        for (const Build& build : builds) {
            const QString title = Text::tr("%1 with Python %2").arg(build.title(), build.python.text());
            QPushButton* offer = newButton(Text::tr("Use %1").arg(title), "offer", [this, build] {
                Wishes& wishes = session().wishes;
                wishes.torch = build.release;
                wishes.variant = build.variant;
                wishes.python = build.python;
                enter();
            });
            offers_->layout()->addWidget(newRow({offer}, true));
        }
        offers_->setVisible(!builds.empty());
    }

    bool hasAskedSources_ = false;
    Banner* verdict_ = new Banner;
    QWidget* offers_ = newColumn({});
    Banner* notes_ = new Banner;
    QWidget* checking_ =
        newRow({newLabel(Text::tr("Checking that the download sources have it..."), "quiet"), newBusyBar()});
    VersionChooser* chooser_;
    QPlainTextEdit* commands_ = newTextView(Text::tr("Commands"), 90);
    Disclosure* byHand_ = new Disclosure(Text::tr("The same as conda and pip commands"), "commands", commands_);
};

} // namespace

Page* newVersionPage(Session& session) {
    return new VersionPage(session);
}

} // namespace torchsetup
