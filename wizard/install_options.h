#pragma once

#include "advice/wishes.h"

#include <QWidget>

#include <functional>

namespace torchsetup {

// The kind of environment and the download sources. It edits the wishes, and calls `changed` after each edit.
QWidget* newInstallOptions(Wishes& wishes, const std::function<void()>& changed);

// A choice among the torch sources, into which an address or folder can be typed too.
QWidget* newTorchSourceBox(Wishes& wishes, const std::function<void()>& changed);

} // namespace torchsetup
