#pragma once

#include "operations/facts/change_facts.h"
#include "operations/facts/target.h"
#include "operations/workload/workload.h"
#include "plan/plan.h"

namespace torchsetup {

// What an environment is to get. A new one is an environment that has nothing yet.
struct EnvironmentWork {
    Target target;
    EnvironmentState state;
    Build build;
    Workload workload;   // without the folders and the Toolkit that are there
    QStringList lacking; // the requirements that are not met

    std::vector<Step> checks;     // before anything changes
    std::vector<Step> torchSteps; // stage Python and torch, or mend them
    std::vector<Step> cleanUp;    // after all that is staged
    std::vector<Step> verification;
    RemoteFile vcRuntime;
    bool guessesVcRuntime = false;
    bool bringsTorch = false;
    bool choosesRadeon = false;
    bool addsShortcut = false;
};

// Pure. It has no steps when there is nothing that we can or need do. The caller adds the transaction.
Plan planEnvironment(const Request& request, const EnvironmentWork& work, const MachineProfile& real);

} // namespace torchsetup
