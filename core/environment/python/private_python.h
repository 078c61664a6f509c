#pragma once

#include "catalog/catalog.h"
#include "environment/environment.h"

namespace torchsetup {

// The environment in that folder, or else the one that the application or project there keeps for itself. Of several,
// it is the one with torch.
Result<Environment> openEnvironmentOf(const QString& folder, const Catalog& catalog);

// What the paths in an error message lead to on this computer. Nothing is run, and no network path is touched.
struct NamedPlaces {
    QStringList environments; // likeliest first
    QString scriptFolder;     // of the user's own script
};
NamedPlaces placesNamedIn(const QString& text, const Catalog& catalog);

} // namespace torchsetup
