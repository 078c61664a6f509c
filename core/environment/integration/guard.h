#pragma once

#include "environment/environment.h"

// The guard keeps a later `pip install` or `uv pip install` from replacing torch. docs/files.md lists its files.
namespace torchsetup {

// `root` is the environment's folder, or a staging folder laid out like it. `wheelFolder` lets pip install the pins
// again.
Result<> writeGuard(const Environment& environment, const QString& root, const QStringList& pins,
                    const QString& wheelFolder);

bool isGuarded(const QString& prefix);
// As requirements. None once the user has lifted the guard.
QStringList guardedPins(const QString& prefix);
// After the environment was moved or copied.
bool guardNamesOldFolder(const QString& prefix);

// What the guard does, and how to lift it.
QString guardAdvice();

} // namespace torchsetup
