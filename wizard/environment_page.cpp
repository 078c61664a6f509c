#include "page.h"
#include "setup/locations.h"
#include "setup/records.h"

#include <QFileDialog>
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
        list_->setFixedHeight(170);
        folder_->setObjectName("environmentFolder");
        folder_->setAccessibleName(Text::tr("Folder"));
        folder_->setPlaceholderText(Text::tr("The environment's folder, or its python.exe"));
        connect(list_, &QListWidget::currentTextChanged, folder_, &QLineEdit::setText);
        connect(folder_, &QLineEdit::textChanged, this, [this](const QString& text) {
            this->session().prefixToRepair = tidyPath(text);
            setReady(!text.trimmed().isEmpty());
        });
        setButtonText(QWizard::NextButton, Text::tr("&Check"));
        setReady(false);
        add(list_);
        add(hint_);
        add(newRow({folder_, newButton(Text::tr("B&rowse..."), "browseEnvironment", [this] { browse(); })}));
    }

    int nextId() const override { return CheckupId; }

    void enter() override {
        if (list_->count() > 0) {
            return;
        }
        worker().run([](const Task&) { return knownEnvironments(); },
                     [this](const QStringList& prefixes) {
                         for (const QString& prefix : prefixes) {
                             list_->addItem(nativePath(prefix));
                         }
                         list_->setVisible(!prefixes.isEmpty());
                         hint_->setText(prefixes.isEmpty() ? Text::tr("No environment was found. Give its folder:")
                                                           : Text::tr("Or give another:"));
                         if (folder_->text().isEmpty()) {
                             list_->setCurrentRow(0);
                         }
                     });
    }

private:
    void browse() {
        if (const QString chosen = QFileDialog::getExistingDirectory(this); !chosen.isEmpty()) {
            folder_->setText(nativePath(chosen));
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
