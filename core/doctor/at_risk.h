#pragma once

#include "catalog/catalog.h"
#include "environment/inventory/installed.h"

#include <QSet>

namespace torchsetup {

// The installed packages that could stop working when those named are replaced, each with the modules to try.
// torch's own packages and its companions are left out, since they have checks of their own.
QMap<QString, QStringList> modulesAtRisk(const std::vector<Distribution>& installed, const QSet<QString>& replaced,
                                         const Catalog& catalog);

} // namespace torchsetup
