#pragma once

#include "frame/session.h"
#include "widgets/inputs.h"

#include <QWidget>

#include <functional>

namespace torchsetup {

// The kind of environment, the download sources and the rarer options.
QWidget* newInstallOptions(Session& session, const Changed& changed);

// A choice among the torch sources, into which an address or folder can be typed too.
QWidget* newTorchSourceBox(SourceRequest& sources, const Catalog& catalog, const Changed& changed);

QWidget* newExtraIndexBox(SourceRequest& sources, const Changed& changed);

} // namespace torchsetup
