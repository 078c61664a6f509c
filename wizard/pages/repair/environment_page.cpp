#include "environment/inventory/discovery.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "forms/workload_form.h"
#include "frame/page.h"
#include "widgets/inputs.h"

#include <QLineEdit>
#include <QListWidget>
#include <QWizard>

namespace torchsetup {
namespace {

class EnvironmentPage : public Page {
public:
    explicit EnvironmentPage(Session& session)
        : Page(session, Text::tr("Choose an environment"),
               Text::tr("An environment is a folder with a Python and its packages.")) {
        list_->setObjectName("environments");
        list_->setAccessibleName(Text::tr("Environments"));
        list_->setFixedHeight(220);
        folder_->setObjectName("environmentFolder");
        folder_->setAccessibleName(Text::tr("Folder"));
        folder_->setPlaceholderText(Text::tr("The environment's folder, its python.exe, or a program such as ComfyUI"));
        connect(list_, &QListWidget::currentItemChanged, this,
                [this](const QListWidgetItem* item) { folder_->setText(item->data(Qt::UserRole).toString()); });
        connect(folder_, &QLineEdit::textChanged, this, [this] { storeFolder(); });
        setButtonText(QWizard::NextButton, Text::tr("&Check"));
        setReady(false);
        add(list_);
        add(hint_);
        add(newRow({folder_, newFolderButton(Text::tr("B&rowse..."), folder_)}));
        add(newLabel(Text::tr("To check a project in it too, give that project:")));
        add(newProjectRow(session.repair.workload.projects, "repairProject",
                          [&session] { session.repair.workload.forgetChoicesOfProject(); }));
        QLineEdit* script = newTextBox(Text::tr("The folder of your script, if a file there may hide torch"),
                                       "scriptFolder", session.repair.target.scriptFolder, [] {});
        add(newRow({script, newFolderButton(Text::tr("Choose..."), script)}));
    }

    void enter() override {
        const QString& prefix = session().repair.target.prefix;
        folder_->setText(prefix.isEmpty() ? folder_->text() : nativePath(prefix));
        storeFolder();
        if (list_->count() > 0) {
            return;
        }
        hint_->setText(Text::tr("Looking for Pythons..."));
        job().run([](const Context& context) { return findPythons(knownEnvironments(), context.task); },
                  [this](const std::vector<FoundPython>& found) { present(found); });
    }

private:
    void storeFolder() {
        const QString typed = folder_->text().trimmed();
        session().repair.target.prefix = typed.isEmpty() ? QString() : tidyPath(typed);
        setReady(!typed.isEmpty());
    }

    void present(const std::vector<FoundPython>& pythons) {
        for (const FoundPython& python : pythons) {
            auto* item = new QListWidgetItem(nativePath(python.prefix) + "\n    " + python.describe(), list_);
            item->setData(Qt::UserRole, nativePath(python.prefix));
        }
        list_->setVisible(!pythons.empty());
        hint_->setText(pythons.empty() ? Text::tr("No environment was found. Give its folder:")
                                       : Text::tr("Or choose another:"));
        if (folder_->text().isEmpty() && !pythons.empty()) {
            const auto withTorch =
                std::ranges::find_if(pythons, [](const FoundPython& python) { return !python.torch.isEmpty(); });
            list_->setCurrentRow(withTorch == pythons.end() ? 0 : static_cast<int>(withTorch - pythons.begin()));
        }
    }

    QListWidget* list_ = new QListWidget;
    QLabel* hint_ = newLabel();
    QLineEdit* folder_ = new QLineEdit;
};

} // namespace

Page* newEnvironmentPage(Session& session) {
    return new EnvironmentPage(session);
}

} // namespace torchsetup
