#pragma once

#include "base/result.h"

#include <QWidget>

namespace torchsetup {

// Returns at once. `answered` is called when the dialog closes.
void askToGoAhead(QWidget* parent, const QString& whatWillHappen, const std::function<void(bool isYes)>& answered);
// For an error that belongs to no page. It returns once the user has read it.
void showError(const Error& error);

} // namespace torchsetup
