#include "frame/page.h"
#include "repository/reception.h"
#include "widgets/cards.h"

#include <QGridLayout>

namespace torchsetup {
namespace {

class WelcomePage : public Page {
public:
    explicit WelcomePage(Session& session)
        : Page(session, Text::tr("Welcome"),
               Text::tr("Torch Setup gets you a PyTorch that really computes on your GPU.")) {
        if (readSavedRequest()) {
            auto* banner = new Banner;
            banner->present(Tone::Plain, {},
                            Text::tr("An earlier set-up was not finished. What it downloaded is kept."));
            add(newRow({banner, newButton(Text::tr("&Go on with it"), "resume", [this] {
                            this->session().resume();
                            reopen();
                        })}));
        }
        dropped_->setObjectName("dropped");
        add(given_);
        add(newCards());
        add(newRow({newLanguageButton(),
                    newButton(Text::tr("&LibTorch for C++"), "libTorch", [this] { start(Goal::LibTorch); }),
                    newButton(Text::tr("&Test this computer"), "selfTest", [this] { start(Goal::SelfTest); })},
                   true));
    }

    void enter() override {
        Goal& goal = session().goal;
        if (goal == Goal::MakeBundle) {
            goal = Goal::Offline;
        } else if (!cards_.contains(goal) || goal == Goal::Home) {
            goal = Goal::QuickSetUp;
        }
        cards_.value(goal)->setFocus();
        const Request& request = session().request;
        QStringList given = request.workload.projects + request.sources.files + QStringList{request.bundleFolder()};
        given.removeAll(QString());
        std::ranges::transform(given, given.begin(), shownProject);
        dropped_->present(Tone::Plain, {}, Text::tr("The set-up will use: %1").arg(given.join(", ")));
        given_->setVisible(!given.isEmpty());
        setReady(true);
    }

    void takeDropped(const QStringList& paths) override {
        session().switchComputer(false);
        takeDroppedAndGoOn(paths);
    }

    bool validatePage() override {
        if (session().goal != Goal::Offline) {
            session().useBundle({});
        }
        return true;
    }

private:
    void start(Goal goal, bool isRemote = false) {
        session().switchComputer(isRemote);
        // With a bundle at hand, setting up means installing from it.
        const bool setsUp = goal == Goal::QuickSetUp || goal == Goal::SetUp;
        session().goal = setsUp && session().goal == Goal::Offline && !session().request.bundleFolder().isEmpty()
                             ? Goal::Offline
                             : goal;
        wizard()->next();
    }

    void forgetGiven() {
        session().request = {};
        session().repair.workload = {};
        session().goal = Goal::QuickSetUp;
        enter();
    }

    QWidget* newCards() {
        auto* all = new QWidget;
        auto* grid = new QGridLayout(all);
        grid->setContentsMargins({});
        grid->setSpacing(8);
        grid->setColumnStretch(0, 1);
        grid->setColumnStretch(1, 1);
        const auto place = [&](QPushButton* card) {
            grid->addWidget(card, grid->count() / 2, grid->count() % 2);
            return card;
        };
        const auto addCard = [&](Goal goal, const QString& name, Icon icon, const QString& title,
                                 const QString& description) {
            const auto make = grid->count() < 2 ? newDoor : newCardButton;
            cards_.insert(goal, place(make(icon, title, description, name, [this, goal] { start(goal); })));
        };
        addCard(Goal::QuickSetUp, "setUp", Icon::Install, Text::tr("&Set up PyTorch"),
                Text::tr("The version that suits this computer, with its own Python."));
        addCard(Goal::SetUpProject, "setUpProject", Icon::Play, Text::tr("Run a &project"),
                Text::tr("Drop its folder, its ZIP file or its link on this window."));
        addCard(Goal::Home, "home", Icon::Folders, Text::tr("&My environments"),
                Text::tr("Open, change or remove one."));
        addCard(Goal::SetUp, "eachStep", Icon::Steps, Text::tr("&Choose each step"),
                Text::tr("A certain version, or another folder."));
        addCard(Goal::Repair, "repair", Icon::Repair, Text::tr("&Repair PyTorch"),
                Text::tr("Find what is wrong, and fix it."));
        addCard(Goal::Explain, "explain", Icon::Question, Text::tr("&Explain an error message"),
                Text::tr("Paste it, and see its cause."));
        place(newCardButton(Icon::Server, Text::tr("&Another computer"), Text::tr("Your lab's server, or WSL."),
                            "remote", [this] { start(Goal::QuickSetUp, true); }));
        addCard(Goal::Offline, "offline", Icon::Stick, Text::tr("Work with&out a network"),
                Text::tr("Install from a USB stick, or make one."));
        return all;
    }

    QMap<Goal, QPushButton*> cards_;
    Banner* dropped_ = new Banner;
    QWidget* given_ =
        newRow({dropped_, newButton(Text::tr("Do not use it"), "forgetGiven", [this] { forgetGiven(); })});
};

} // namespace

Page* newWelcomePage(Session& session) {
    return new WelcomePage(session);
}

} // namespace torchsetup
