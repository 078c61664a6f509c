#pragma once

#include "base/result.h"
#include "remote/ssh.h"

#include <QWidget>

namespace torchsetup {

// Returns at once. `answered` is called when the dialog closes.
void askToGoAhead(QWidget* parent, const QString& whatWillHappen, const std::function<void(bool isYes)>& answered);
// For any thread but the window's. It waits for the user, or until the task is cancelled.
Result<QString> askLoginInWindow(const LoginQuestion& question, const Task& task);

// Returns at once.
void showText(QWidget* parent, const QString& title, const QString& text);

// For an error that belongs to no page. It returns once the user has read it.
void showError(const Error& error);

} // namespace torchsetup
