#pragma once

#include "diagnosis/scene.h"

namespace torchsetup {

// For "No module named". Nothing for any other error, and for a part of a library that is there.
std::optional<Finding> findMissingModule(const PythonError& error, const Scene& scene, const Catalog& catalog);

// The module that the message names; empty for another message.
QString moduleMissedBy(const PythonError& error);

// The caller must pass only a package that the catalog or the project names, or that is installed.
Finding findingOfMissingPackage(const QString& package, const QString& evidence, const Scene& scene,
                                const Catalog& catalog);

} // namespace torchsetup
