#pragma once

#include "plan/step.h"
#include "sources/source_list.h"
#include "system/programs.h"

namespace torchsetup {

// The steps that make an environment known to pip, conda, editors and other accounts.

Step guardTorchStep();

// Makes the fastest mirrors the defaults of pip and conda in this environment alone. An index or a .condarc that is
// already there stays.
Step keepMirrorsStep(const SourceList& sources);
// These two work on an environment as it stands, with no transaction. Resetting leaves what the user has changed since.
Step resetMirrorsStep();
Step keepMirrorsInPlaceStep(const SourceList& sources);

Step registerStep(Audience audience, bool withKernel);
Step shareStep();
Step addEnvsFolderStep(const QString& condaRoot, const QString& folder);

} // namespace torchsetup
