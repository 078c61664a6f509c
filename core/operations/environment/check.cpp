#include "operations/environment/check.h"

#include "base/try.h"
#include "environment/paths.h"
#include "operations/facts/given_project.h"

namespace torchsetup {

Result<HealthCheck> checkAll(const Request& request, const MachineProfile& machine, const Context& context) {
    const auto given =
        openProject(request, request.workload, environmentFolderOf(request.target.prefix), hostOs, context);
    TRY(given);
    auto health = checkEnvironment(request.target, machine, request.torch, context);
    TRY(health);
    if (health->verification.ok()) {
        const auto checked = checkProject(health->environment, health->verification,
                                          {request.workload.projects.isEmpty() ? nullptr : &given->project}, context);
        TRY(checked);
        health->project = *checked;
    }
    rememberCheck(*health, given->reception.placements.empty() ? given->choices.project : QString());
    return health;
}

} // namespace torchsetup
