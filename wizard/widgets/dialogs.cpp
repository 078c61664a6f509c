#include "widgets/dialogs.h"

#include "base/credentials.h"
#include "base/text.h"

#include <QMessageBox>

namespace torchsetup {

void askToGoAhead(QWidget* parent, const QString& whatWillHappen, const std::function<void(bool isYes)>& answered) {
    auto* question = new QMessageBox(QMessageBox::Question, "Torch Setup", withoutCredentials(whatWillHappen),
                                     QMessageBox::Yes | QMessageBox::No, parent);
    question->setTextFormat(Qt::PlainText);
    question->setInformativeText(Text::tr("Go ahead?"));
    question->setDefaultButton(QMessageBox::No);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(question, &QDialog::finished, parent, [question, answered] {
        answered(question->standardButton(question->clickedButton()) == QMessageBox::Yes);
    });
    question->open();
}

void showError(const Error& error) {
    QMessageBox box(QMessageBox::Warning, "Torch Setup", error.message + ' ' + joinAlternatives(error.waysOut()));
    box.setTextFormat(Qt::PlainText);
    box.setDetailedText(withoutCredentials(error.detail));
    box.exec();
}

} // namespace torchsetup
