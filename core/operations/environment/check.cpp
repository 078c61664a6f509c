#include "operations/environment/check.h"

#include "base/try.h"
#include "project/read_project.h"

namespace torchsetup {

Result<HealthCheck> checkAll(const Request& request, const MachineProfile& machine, const Context& context) {
    const auto project = readProject(request.workload, hostOs, context);
    TRY(project);
    auto health = checkEnvironment(request.target, machine, request.torch, context);
    TRY(health);
    if (health->verification.ok()) {
        const auto checked = checkProject(health->environment, health->verification,
                                          {request.workload.projects.isEmpty() ? nullptr : &*project}, context);
        TRY(checked);
        health->project = *checked;
    }
    rememberCheck(*health, request.workload.projects);
    return health;
}

} // namespace torchsetup
