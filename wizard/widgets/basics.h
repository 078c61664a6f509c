#pragma once

#include "plan/step.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

namespace torchsetup {

// Always plain text: names of cards, folders and errors come from outside.
QLabel* newLabel(const QString& text = {}, const char* role = nullptr);
QPlainTextEdit* newTextView(const QString& accessibleName, int height);
QPushButton* newButton(const QString& text, const QString& objectName, const std::function<void()>& clicked);
QProgressBar* newBusyBar();
// The first widget takes the spare width, unless `packed`.
QWidget* newRow(const QList<QWidget*>& widgets, bool packed = false);
QWidget* newColumn(const QList<QWidget*>& widgets);

// Safe from inside the click of one of them.
void removeChildren(QWidget* parent);

void copyToClipboard(const QString& text, QPushButton* button);

QString numbered(const QStringList& lines);
QString numberedSteps(const std::vector<StepInfo>& steps);

} // namespace torchsetup
