#include "operations/downloads/plan_driver.h"

#include "base/try.h"

namespace torchsetup {

Result<DriverSources> driverSourcesFor(const Request& request, const Catalog& catalog) {
    const auto sources = sourcesFor(request.sources, request.origin, catalog);
    TRY(sources);
    return DriverSources{request.driver.file, request.bundleFolder(), *sources};
}

Operation driverOperation(const Request& request, const MachineProfile& machine, const DriverNeed& need,
                          const DriverOffer& offer) {
    const auto propose = [=](const Outcome&, const Context& context) -> Result<Proposal> {
        const auto target = chooseTarget(request, context);
        TRY(target);
        Step step = installDriverStep(need, machine, {}, offer);
        step.changesFacts = false; // nothing comes after it
        return Proposal{.plan = std::make_shared<Plan>(Plan{.steps = {step}, .cacheFolder = target->cacheFolder})};
    };
    return {.propose = propose};
}

} // namespace torchsetup
