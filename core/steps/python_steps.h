#pragma once

#include "bundle/manifest.h"
#include "environment/python/base_python.h"
#include "packages/conda/conda_fetcher.h"
#include "plan/step.h"

namespace torchsetup {

inline constexpr const char* createEnvironmentId = "create-environment";

// How a new conda environment is named and filled.
struct CondaEnvironmentSettings {
    Version python;
    QString name; // empty when conda does not know it by one
};

// uv and pip need a Python to run, also when they solve for another one.
Step createHelperStep(const SourceList& sources, bool offline);
// The same step, after which the plan is made again with that Python.
Step beforeSolving(Step helper);
Step createVenvStep(const BasePython& base);
// It fetches all that the specs need, and leaves torch's own packages for linkCondaTorchStep.
Step createCondaEnvironmentStep(const CondaEnvironmentSettings& settings, const CondaSpecSet& specs);
Step createBundledEnvironmentStep(const CondaEnvironmentSettings& settings, const QString& bundle,
                                  const std::vector<CondaPackage>& packages);
Step linkCondaTorchStep(const Build& build);

// Stages those of the run's fetched conda packages that `chooses` picks.
Result<> linkFetchedConda(RunState& state, const std::function<bool(const CondaPackage&)>& chooses, const Task& task);

} // namespace torchsetup
