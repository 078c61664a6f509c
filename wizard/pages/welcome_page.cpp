#include "base/language.h"
#include "frame/page.h"
#include "operations/saved_request.h"
#include "widgets/cards.h"
#include "widgets/inputs.h"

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
        add(dropped_);
        add(newCards());
        add(dropHint_);
        // Named in the other language, for someone who cannot read this one.
        add(newRow({newButton(otherLanguageName(), "language",
                              [this] {
                                  std::ignore = useLanguage(currentLanguage() == "zh" ? "en" : "zh");
                                  this->session().machine.reset(); // its problems are worded in the old one
                                  reopen();
                              }),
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
        dropped_->present(Tone::Plain, {},
                          given.isEmpty() ? QString() : Text::tr("The set-up will use: %1").arg(given.join(", ")));
        dropHint_->setVisible(given.isEmpty());
        setReady(true);
    }

    bool validatePage() override {
        if (session().goal != Goal::Offline) {
            session().useBundle({});
        }
        return true;
    }

private:
    void start(Goal goal) {
        // With a bundle at hand, setting up means installing from it.
        const bool setsUp = goal == Goal::QuickSetUp || goal == Goal::SetUp;
        session().goal = setsUp && session().goal == Goal::Offline && !session().request.bundleFolder().isEmpty()
                             ? Goal::Offline
                             : goal;
        wizard()->next();
    }

    QWidget* newCards() {
        auto* all = new QWidget;
        auto* grid = new QGridLayout(all);
        grid->setContentsMargins({});
        grid->setSpacing(8);
        grid->setColumnStretch(0, 1);
        grid->setColumnStretch(1, 1);
        const auto addCard = [&](Goal goal, const QString& name, Icon icon, const QString& title,
                                 const QString& description) {
            const auto place = static_cast<int>(cards_.size());
            QPushButton* card = newCardButton(icon, title, description, name, [this, goal] { start(goal); });
            grid->addWidget(*cards_.insert(goal, card), place / 2, place % 2);
        };
        addCard(Goal::QuickSetUp, "setUp", Icon::Install, Text::tr("&Set up PyTorch"),
                Text::tr("Recommended. Installs the version that suits this computer, with its own Python."));
        addCard(Goal::SetUp, "eachStep", Icon::Steps, Text::tr("&Choose each step"),
                Text::tr("For a project of yours, a certain version or another folder."));
        addCard(Goal::Home, "home", Icon::Folders, Text::tr("&My environments"),
                Text::tr("Open one, add packages, upgrade, copy or free disk space."));
        addCard(Goal::Repair, "repair", Icon::Repair, Text::tr("&Repair PyTorch"),
                Text::tr("Checks a PyTorch that is installed, and mends what is wrong."));
        addCard(Goal::Offline, "offline", Icon::Stick, Text::tr("Work with&out a network"),
                Text::tr("Install from a USB stick, or prepare one for other computers."));
        addCard(Goal::Explain, "explain", Icon::Question, Text::tr("&Explain an error message"),
                Text::tr("Paste an error, and see its cause and the fix."));
        return all;
    }

    QMap<Goal, QPushButton*> cards_;
    Banner* dropped_ = new Banner;
    QLabel* dropHint_ =
        newLabel(Text::tr("Have a project to run? Drop its folder, its ZIP file or its link on this window."), "quiet");
};

} // namespace

Page* newWelcomePage(Session& session) {
    return new WelcomePage(session);
}

} // namespace torchsetup
