#include "base/files.h"
#include "forms/workload_form.h"
#include "frame/page.h"
#include "widgets/cards.h"

#include <QBoxLayout>
#include <QFileDialog>

namespace torchsetup {
namespace {

// Asks for the project, where none was dropped.
class ProjectPage : public Page {
public:
    explicit ProjectPage(Session& session)
        : Page(session, Text::tr("Run a project"),
               Text::tr("Torch Setup reads what it needs, shows you a plan, and sets it up.")) {
        QWidget* doors =
            newRow({newDoor(Icon::Install, Text::tr("A &ZIP file"),
                            Text::tr("As you downloaded it. You need not unpack it."), "chooseZip",
                            [this] { choose(QFileDialog::getOpenFileName(this, {}, downloadsFolder(), "*.zip")); }),
                    newDoor(Icon::Folders, Text::tr("A f&older"), Text::tr("The one that holds the project's code."),
                            "chooseFolder", [this] { choose(QFileDialog::getExistingDirectory(this)); })});
        static_cast<QBoxLayout*>(doors->layout())->setStretch(1, 1);
        add(doors);
        add(newLabel(Text::tr("Or paste its address on GitHub or Gitee:")));
        add(newProjectBox(session.request.workload.projects, "projectAddress", [this] {
            this->session().request.workload.forgetChoicesOfProject();
            enter();
        }));
        add(newLabel(Text::tr("You can also drop any of these on this window."), "quiet"));
    }

    void enter() override { setReady(!session().request.workload.projects.isEmpty()); }
    void takeDropped(const QStringList& paths) override { takeDroppedAndGoOn(paths); }

private:
    void choose(const QString& path) {
        if (!path.isEmpty()) {
            takeDropped({path});
        }
    }
};

} // namespace

Page* newProjectPage(Session& session) {
    return new ProjectPage(session);
}

} // namespace torchsetup
