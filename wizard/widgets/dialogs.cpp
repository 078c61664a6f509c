#include "widgets/dialogs.h"

#include "base/credentials.h"
#include "base/text.h"
#include "widgets/basics.h"

#include <QApplication>
#include <QInputDialog>
#include <QMessageBox>
#include <QVBoxLayout>
#include <future>

namespace torchsetup {

void askToGoAhead(QWidget* parent, const QString& whatWillHappen, const std::function<void(bool isYes)>& answered) {
    auto* question = new QMessageBox(QMessageBox::Question, "Torch Setup", withoutCredentials(whatWillHappen),
                                     QMessageBox::Yes | QMessageBox::No, parent);
    question->setTextFormat(Qt::PlainText);
    question->setInformativeText(Text::tr("Go ahead?"));
    question->setDefaultButton(QMessageBox::No);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(question, &QDialog::finished, parent != nullptr ? parent : question, [question, answered] {
        answered(question->standardButton(question->clickedButton()) == QMessageBox::Yes);
    });
    question->open();
}

void showError(const Error& error) {
    QMessageBox box(QMessageBox::Warning, "Torch Setup",
                    error.message + Text::gap() + joinAlternatives(error.waysOut()));
    box.setTextFormat(Qt::PlainText);
    box.setDetailedText(withoutCredentials(error.detail));
    box.exec();
}

Result<QString> askLoginInWindow(const LoginQuestion& question, const Task& task) {
    const auto promise = std::make_shared<std::promise<Result<QString>>>();
    auto answer = promise->get_future();
    QMetaObject::invokeMethod(qApp, [question, promise] {
        QWidget* parent = QApplication::activeWindow();
        if (question.isAboutHostKey()) {
            askToGoAhead(parent, question.describeKey(),
                         [promise](bool isYes) { promise->set_value(isYes ? Result<QString>("yes") : cancelled()); });
            return;
        }
        auto* dialog = new QInputDialog(parent);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(Text::tr("Sign in") + " - Torch Setup");
        dialog->setLabelText(
            Qt::convertFromPlainText(question.text + '\n' + Text::tr("It is used once, and is not saved.")));
        dialog->setTextEchoMode(QLineEdit::Password);
        QObject::connect(dialog, &QDialog::finished, dialog, [dialog, promise](int result) {
            promise->set_value(result == QDialog::Accepted ? Result<QString>(dialog->textValue()) : cancelled());
        });
        dialog->open();
    });
    while (answer.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (task.isCancelled()) {
            return cancelled();
        }
    }
    return answer.get();
}

void showText(QWidget* parent, const QString& title, const QString& text) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    QPlainTextEdit* view = newTextView(title, 340);
    view->setPlainText(text);
    view->setMinimumWidth(520);
    QWidget* close = newRow({newButton(Text::tr("Close"), "close", [dialog] { dialog->accept(); })}, true);
    (new QVBoxLayout(dialog))->addWidget(newColumn({view, close}));
    dialog->open();
}

} // namespace torchsetup
