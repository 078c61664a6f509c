#pragma once

#include "base/result.h"

#include <QCheckBox>
#include <QLineEdit>

#include <functional>

class QRadioButton;

namespace torchsetup {

// Controls that edit one value in place, start from it, and call `changed` after each edit.
using Changed = std::function<void()>;

// `show` puts the value into the control: now, and at each showBoundValues. The control sends no signal meanwhile.
void bindControl(QWidget* control, const std::function<void()>& show);
// After the values of the controls inside were changed from elsewhere.
void showBoundValues(const QWidget* parent);

QCheckBox* newCheckBox(const QString& text, const QString& objectName, bool& value, const Changed& changed);

// `hint` shows while it is empty, and is its accessible name.
QLineEdit* newTextBox(const QString& hint, const QString& objectName, QString& value, const Changed& changed);

// A button that asks for a folder, or for a file of the filter's kind, and puts it in the box.
QWidget* newFolderButton(const QString& text, QLineEdit* box);
QWidget* newFileButton(const QString& text, const QString& filter, QLineEdit* box);

// A radio button with its explanation below it. The caller puts it in a group.
QWidget* newChoice(QRadioButton* button, const QString& description);

// Opens an address in the browser.
QWidget* newLinkButton(const QString& text, const QString& address);

// A window has no current folder that the user knows of, so a typed path must not be relative.
Result<> checkFullPath(const QString& typed);

} // namespace torchsetup
