#pragma once

#include "catalog/catalog.h"
#include "environment/integration/editors.h"

namespace torchsetup {

// Starting to work in an environment.

Result<> openTerminalIn(const Environment& environment, const QString& folder, const QString& command = {});
Result<> openJupyterIn(const Environment& environment, const QString& folder);

// Trains a small network there, and gives what it printed.
Result<QString> runExample(const Environment& environment, const Context& context);

// Whether a real conda can activate it, and the command for that; empty when there is none.
QString condaActivation(const Environment& environment, const Catalog& catalog);

// The folder to work in, for a project that was given as a folder or a file; empty for none.
QString folderOfProject(const QString& project);

} // namespace torchsetup
