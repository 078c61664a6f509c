#include "base/language.h"
#include "frame/page.h"
#include "operations/saved_request.h"
#include "widgets/inputs.h"

#include <QButtonGroup>
#include <QRadioButton>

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
        addChoice(Goal::SetUp, "setUp", Text::tr("&Set up PyTorch"),
                  Text::tr("Finds the version that suits this computer, and installs it with its own Python."));
        addChoice(Goal::Repair, "repair", Text::tr("&Repair PyTorch"),
                  Text::tr("Checks a PyTorch that is already installed, and mends what is wrong with it."));
        addChoice(
            Goal::Offline, "offline", Text::tr("Work with&out a network"),
            Text::tr("Install from a USB stick or from files that you have, or prepare a stick for other computers."));
        addChoice(Goal::Explain, "explain", Text::tr("&Explain an error message"),
                  Text::tr("Paste an error from Python, pip or conda, and see its cause and the fix."));
        // Named in the other language, for someone who cannot read this one.
        add(newRow({newButton(otherLanguageName(), "language",
                              [this] {
                                  std::ignore = useLanguage(currentLanguage() == "zh" ? "en" : "zh");
                                  this->session().machine.reset(); // its problems are worded in the old one
                                  reopen();
                              }),
                    newButton(Text::tr("&LibTorch for C++"), "libTorch",
                              [this] {
                                  this->session().goal = Goal::LibTorch;
                                  wizard()->next();
                              }),
                    newButton(Text::tr("&Test this computer"), "selfTest",
                              [this] {
                                  this->session().goal = Goal::SelfTest;
                                  wizard()->next();
                              })},
                   true));
    }

    void enter() override {
        if (session().goal == Goal::MakeBundle) {
            session().goal = Goal::Offline;
        }
        if (session().goal == Goal::SelfTest || session().goal == Goal::LibTorch) {
            session().goal = Goal::SetUp;
        }
        choices_.button(static_cast<int>(session().goal))->setChecked(true);
        setReady(true);
    }

    bool validatePage() override {
        if (session().goal != Goal::Offline) {
            session().useBundle({});
        }
        return true;
    }

private:
    void addChoice(Goal goal, const QString& name, const QString& title, const QString& description) {
        auto* choice = new QRadioButton(title);
        choice->setObjectName(name);
        choices_.addButton(choice, static_cast<int>(goal));
        connect(choice, &QRadioButton::clicked, this, [this, goal] {
            session().goal = goal;
            setReady(true);
        });
        add(newChoice(choice, description));
    }

    QButtonGroup choices_;
};

} // namespace

Page* newWelcomePage(Session& session) {
    return new WelcomePage(session);
}

} // namespace torchsetup
