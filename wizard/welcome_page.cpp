#include "page.h"

#include <QRadioButton>

namespace torchsetup {
namespace {

class WelcomePage : public Page {
public:
    explicit WelcomePage(Session& session)
        : Page(session, Text::tr("Welcome"),
               Text::tr("Torch Setup gets you a PyTorch that really computes on your GPU.")) {
        addChoice(Goal::SetUp, "setUp", Text::tr("&Set up PyTorch"),
                  Text::tr("Finds the version that suits this computer, and installs it with its own Python. Nothing "
                           "else on the computer is changed."));
        addChoice(Goal::Repair, "repair", Text::tr("&Repair PyTorch"),
                  Text::tr("Checks a PyTorch that is already installed, and mends what is wrong with it."));
        addChoice(Goal::Explain, "explain", Text::tr("&Explain an error message"),
                  Text::tr("Paste an error from Python, pip or conda, and see its cause and the fix."));
    }

    int nextId() const override {
        return session().goal == Goal::SetUp ? GpuId : session().goal == Goal::Repair ? EnvironmentId : ExplainId;
    }

private:
    void addChoice(Goal goal, const QString& name, const QString& title, const QString& description) {
        auto* choice = new QRadioButton(title);
        choice->setObjectName(name);
        choice->setProperty("role", "headline");
        choice->setAccessibleDescription(description);
        choice->setChecked(session().goal == goal);
        connect(choice, &QRadioButton::clicked, this, [this, goal] {
            session().goal = goal;
            setReady(true);
        });
        QLabel* label = newLabel(description, "quiet");
        label->setContentsMargins(22, 0, 0, 10);
        add(choice);
        add(label);
    }
};

} // namespace

Page* newWelcomePage(Session& session) {
    return new WelcomePage(session);
}

} // namespace torchsetup
