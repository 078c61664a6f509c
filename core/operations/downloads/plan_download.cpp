#include "operations/downloads/plan_download.h"

#include "base/try.h"
#include "environment/paths.h"
#include "operations/downloads/plan_driver.h"
#include "operations/environment/plan_new_environment.h"
#include "operations/facts/learning.h"
#include "resolve/driver_need.h"

namespace torchsetup {
namespace {

Result<Proposal> proposeDownload(const Request& typed, const MachineProfile& machine, const QString& folder,
                                 const Context& context) {
    const Catalog& catalog = context.catalog;
    const auto request = withIdentifiedGpu(typed, machine, catalog);
    TRY(request);
    const bool getsDriver = getsNewDriver(*request, machine, driverNeedOf(machine, catalog, request->torch));
    const MachineProfile served = getsDriver ? withNewDriver(machine, catalog) : machine;
    const auto choice = originOf(*request, served, catalog).and_then([&](const auto& origin) {
        return chooseBuild(*request, served, origin, {.cacheFolder = usualCacheFolder()}, {},
                           WorkloadSolver::Purpose::TorchAlone, context);
    });
    if (!choice && choice.error().kind == Failure::CannotBeMet) {
        return proposeWithoutBuild(blocked({}, choice.error()), {});
    }
    TRY(choice);
    const AvailableBuild& available = choice->available;
    if (!available.recommendation.build) {
        return proposeWithoutBuild(available, {});
    }
    return Proposal{.plan = std::make_shared<Plan>(Plan{{saveWheelsStep(available, folder)}}),
                    .canStart = available.checkFilesAreKnown(),
                    .notes = available.recommendation.notes,
                    .available = available};
}

} // namespace

Operation downloadOperation(const Request& request, const MachineProfile& machine, const QString& folder) {
    return {.propose = [=](const Outcome&, const Context& context) {
        return proposeWithLearning(request, {machine}, context,
                                   std::bind_front(proposeDownload, request, machine, folder));
    }};
}

} // namespace torchsetup
