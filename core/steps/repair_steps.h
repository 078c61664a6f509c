#pragma once

#include "doctor/remedy.h"
#include "nvidia/toolkit_plan.h"
#include "steps/wheel_steps.h"

namespace torchsetup {

// The steps that change an environment that exists.

// Fetches all that the later steps unpack, so that nothing is staged while the network may still fail.
Step downloadChangesStep(const std::optional<ToolkitPlan>& toolkit, bool offline);

// Stages the downloaded wheels of these projects, or with no list all that are left.
Step unpackDownloadedStep(const StepInfo& info, const std::optional<QStringList>& projects);

// Of the old torch's GPU `libraries`, those that nothing needs any more. It must follow all that is staged.
Step removeOrphansStep(const QStringList& libraries, const std::vector<Distribution>& installed);

Step preferEnvironmentStep(const QString& sitePackages);
// After an environment was moved or copied.
Step mendPathsStep();
// It fails unless the system has a new enough runtime by then, so it should come before the download.
Step setAsideRuntimeStep(const QStringList& files);
Step renameScriptStep(const QString& script);

// For a change that a kill cut off.
Step rollBackStep(const QString& prefix);

} // namespace torchsetup
