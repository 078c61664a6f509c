#include "widgets/inputs.h"

#include "base/files.h"
#include "base/text.h"
#include "widgets/basics.h"

#include <QDesktopServices>
#include <QDir>
#include <QFileDialog>
#include <QRadioButton>
#include <QVBoxLayout>

namespace torchsetup {

namespace {

// A child of its control, so that it goes with it.
struct Binding : QObject {
    Binding(QWidget* control, std::function<void()> showValue) : QObject(control), show(std::move(showValue)) {}

    void apply() const {
        const QSignalBlocker quiet(parent());
        show();
    }

    std::function<void()> show;
};

} // namespace

void bindControl(QWidget* control, const std::function<void()>& show) {
    (new Binding(control, show))->apply();
}

void showBoundValues(const QWidget* parent) {
    for (const QObject* child : parent->findChildren<QObject*>()) {
        if (const auto* binding = dynamic_cast<const Binding*>(child)) {
            binding->apply();
        }
    }
}

QCheckBox* newCheckBox(const QString& text, const QString& objectName, bool& value, const Changed& changed) {
    auto* box = new QCheckBox(text);
    box->setObjectName(objectName);
    bindControl(box, [box, &value] { box->setChecked(value); });
    QObject::connect(box, &QCheckBox::toggled, box, [&value, changed](bool isChecked) {
        value = isChecked;
        changed();
    });
    return box;
}

QLineEdit* newTextBox(const QString& hint, const QString& objectName, QString& value, const Changed& changed) {
    auto* box = new QLineEdit;
    bindControl(box, [box, &value] {
        if (box->text().trimmed() != value) {
            box->setText(value);
        }
    });
    box->setObjectName(objectName);
    box->setPlaceholderText(hint);
    box->setAccessibleName(hint);
    box->setAcceptDrops(false); // a dropped file is the window's to sort
    QObject::connect(box, &QLineEdit::textChanged, box, [&value, changed](const QString& text) {
        value = text.trimmed();
        changed();
    });
    return box;
}

QWidget* newFolderButton(const QString& text, QLineEdit* box) {
    return newButton(text, box->objectName() + "Browse", [box] {
        if (const QString chosen = QFileDialog::getExistingDirectory(box); !chosen.isEmpty()) {
            box->setText(nativePath(chosen));
        }
    });
}

QWidget* newFileButton(const QString& text, const QString& filter, QLineEdit* box) {
    return newButton(text, box->objectName() + "File", [box, filter] {
        if (const QString chosen = QFileDialog::getOpenFileName(box, {}, downloadsFolder(), filter);
            !chosen.isEmpty()) {
            box->setText(nativePath(chosen));
        }
    });
}

QWidget* newChoice(QRadioButton* button, const QString& description) {
    button->setProperty("role", "headline");
    button->setAccessibleDescription(description);
    QLabel* label = newLabel(description, "quiet");
    label->setContentsMargins(22, 0, 0, 2);
    QWidget* column = newColumn({button, label});
    column->layout()->setSpacing(2);
    return column;
}

QWidget* newLinkButton(const QString& text, const QString& address) {
    QPushButton* button = newButton(text, "link", [address] { QDesktopServices::openUrl(QUrl(address)); });
    button->setToolTip(address);
    return button;
}

Result<> checkFullPath(const QString& typed) {
    const QString path = QString(typed).remove('"').trimmed();
    if (!path.isEmpty() && !QDir::isAbsolutePath(path) && !path.startsWith('~')) {
        return fail("bad-folder-name", Text::tr("Give the folder's full path."), Text::tr("Browse can help."));
    }
    return {};
}

} // namespace torchsetup
