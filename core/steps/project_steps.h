#pragma once

#include "machine/profile.h"
#include "project/project.h"
#include "steps/wheel_steps.h"

namespace torchsetup {

// The steps that bring what the user wants beside torch. What fails in one is named at the end, and stops no other.

Step installProgramsStep(const QStringList& programs, const SourceList& sources, bool offline);
// `shown` are the requirements that the environment lacks.
Step installExtrasStep(const QStringList& shown, bool isNew);
Step installBuildToolsStep(const std::vector<Requirement>& tools);
// With what it turns out to need once it is built.
Step installFolderStep(const FolderPackage& package);

// Compiles the module with the environment's Python, into the project's folder.
Step buildCythonStep(const CythonModule& module);

// For the end of Stage. It fails unless the named companions are staged, so that torch never moves without them.
Step::Action requireStaged(const QStringList& companions);

// Imports these modules before and after a change, which is rolled back if one of them stops working.
Step checkOthersStep(const QStringList& modules, const std::optional<Suggestion>& wayRound);

Step trustModelFilesStep();
bool trustsModelFiles(const QString& prefix);

// For a new environment: the step runs once torch is verified, so that neither a failure nor Cancel can cost that.
Step afterTorch(Step step);

// In a new environment it first makes sure that torch still computes. With no project, it only compares the packages
// and tests the companions, of which the named ones must pass.
Step checkProjectStep(const std::optional<Project>& project, const QSet<QString>& companions,
                      const MachineProfile& machine, bool isNew);

} // namespace torchsetup
