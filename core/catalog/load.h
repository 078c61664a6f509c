#pragma once

#include "base/result.h"
#include "catalog/catalog.h"

namespace torchsetup {

// Gives one of the catalog's files by its name. Two threads call it at once.
using CatalogFiles = std::function<QByteArray(const QString& name)>;

// The files that are compiled into the program, or those of the folder that TORCH_SETUP_CATALOG names.
QByteArray builtInCatalogFile(const QString& name);

// Reads and checks all of it, so that nothing fails on bad data later.
Result<Catalog> loadCatalog(const CatalogFiles& source = builtInCatalogFile);

} // namespace torchsetup
