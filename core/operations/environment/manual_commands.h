#pragma once

#include "environment/environment.h"
#include "operations/facts/target.h"
#include "packages/conda/conda_fetcher.h"

namespace torchsetup {

// A folder or address as one word, and plain text, in the shell of that system.
QString shellWord(QString word, Os os);

// The commands that would do by hand what a plan does.
QStringList pipCommands(const Build& build, const Target& target, const std::vector<Source>& torchSources,
                        const std::vector<Source>& channels);
QStringList condaCommands(const CondaSpecSet& specs, Os os);

// What to type to start the environment's Python.
QString commandToStart(const Environment& environment);

} // namespace torchsetup
