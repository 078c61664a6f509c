#include "environment/inventory/records.h"
#include "environment/python/private_python.h"
#include "frame/page.h"
#include "machine/detect.h"
#include "operations/environment/explanation.h"
#include "widgets/verification_view.h"

#include <QComboBox>
#include <QFileInfo>

namespace torchsetup {
namespace {

class ExplainPage : public Page {
public:
    explicit ExplainPage(Session& session)
        : Page(session, Text::tr("Explain an error"), Text::tr("Paste the whole message. It stays on this computer.")) {
        text_->setReadOnly(false);
        text_->setObjectName("errorText");
        known_->setObjectName("knownEnvironments");
        known_->setAccessibleName(Text::tr("My environments"));
        known_->setPlaceholderText(known_->accessibleName());
        connect(known_, &QComboBox::activated, this, [this] { folder_->setText(known_->currentData().toString()); });
        answer_->setObjectName("explanation");
        folder_->setObjectName("errorEnvironment");
        folder_->setPlaceholderText(Text::tr("The environment's folder, its python.exe, or a program such as ComfyUI"));
        folder_->setAccessibleName(folder_->placeholderText());
        look_->setEnabled(false);
        setRole(fixRow_->findChild<QPushButton*>(), "main");
        connect(text_, &QPlainTextEdit::textChanged, this, [this] { enter(); });
        connect(folder_, &QLineEdit::textChanged, this, [this](const QString& folder) {
            look_->setEnabled(!folder.trimmed().isEmpty());
            fixRow_->hide();
        });
        for (QWidget* widget : QList<QWidget*>{text_, where_, busy_, answer_, fixRow_, others_}) {
            add(widget);
        }
    }

    void enter() override {
        text_->setFocus();
        for (const QString& prefix : known_->count() == 0 ? knownEnvironments() : QStringList()) {
            known_->addItem(QFileInfo(prefix).fileName(), nativePath(prefix));
        }
        known_->setVisible(known_->count() > 0);
        busy_->hide();
        fixRow_->hide();
        where_->setVisible(!text_->document()->isEmpty());
        const auto read = [text = text_->toPlainText(), request = session().repair](const Context& context) {
            return std::pair(explainHere(text, request, context),
                             placesNamedIn(text, context.catalog).environments.value(0));
        };
        job().run(read, [this](const std::pair<Result<std::vector<Cause>>, QString>& found) {
            present(found.first);
            // It is not checked unasked, since that would run a program which outside text has named.
            if (folder_->text() == proposedFolder_) {
                proposedFolder_ = nativePath(found.second);
                folder_->setText(proposedFolder_);
            }
        });
    }

private:
    void look() {
        Request request = session().repair;
        request.target.prefix = folder_->text();
        busy_->show();
        fixRow_->hide();
        const auto examine = [request, text = text_->toPlainText()](const Context& context) {
            const Machines machines = Machines::of(detectMachine(context.catalog, context.task));
            return withoutExceptions([&] { return explainIn(text, request, machines, context); });
        };
        job().run(examine, [this](const Result<Explanation>& found) {
            busy_->hide();
            present(found.map(&Explanation::causes));
            if (found && (found->canBeRepaired() || found->fixOfRun)) {
                repair_ = found->request;
                script_ = found->canBeRepaired() ? QString() : found->script;
                fixRow_->show();
            }
        });
    }

    void fix() {
        if (!script_.isEmpty()) {
            const QFileInfo script(script_);
            session().run = {.workload = {.projects = {script.path()}}, .target = {.prefix = repair_.target.prefix}};
            session().command = "python \"" + script.fileName() + '"';
            session().goal = Goal::Run;
            reopen();
            return;
        }
        session().repair = repair_;
        session().goal = Goal::Repair;
        session().skipsTo = CheckId;
        reopen();
    }

    void present(const Result<std::vector<Cause>>& causes) {
        QStringList others;
        if (text_->document()->isEmpty()) {
            answer_->hide();
        } else if (!causes) {
            answer_->present(Tone::Warning, causes.error().message, causes.error().hint);
        } else {
            answer_->present(Tone::Plain, causes->front().message, describeCause(causes->front()));
            for (size_t index = 1; index < causes->size(); ++index) {
                others << alsoPossible(causes->at(index));
            }
        }
        others_->setText(others.join("\n\n"));
    }

    Request repair_;
    QString script_; // where only a run of it applies the fix
    QString proposedFolder_;
    QPlainTextEdit* text_ = newTextView(Text::tr("Error message"), 110);
    QLineEdit* folder_ = new QLineEdit;
    QComboBox* known_ = new QComboBox;
    QPushButton* look_ = newButton(Text::tr("&Check"), "lookAtEnvironment", [this] { look(); });
    QWidget* where_ = newColumn(
        {newLabel(Text::tr("A check of the Python that it came from may find the cause, and fix it:"), "quiet"),
         newRow({folder_, known_, newFolderButton(Text::tr("B&rowse..."), folder_), look_})});
    QWidget* busy_ = newColumn(
        {newLabel(Text::tr("Computing with this environment's PyTorch. This can take a minute.")), newBusyBar()});
    Banner* answer_ = new Banner;
    QWidget* fixRow_ = newRow({newButton(Text::tr("Fi&x it"), "fixIt", [this] { fix(); })}, true);
    QLabel* others_ = newLabel({}, "quiet");
};

} // namespace

Page* newExplainPage(Session& session) {
    return new ExplainPage(session);
}

} // namespace torchsetup
