#include "resolve/driver_need.h"

#include "machine/capability.h"
#include "resolve/resolver.h"

#include <algorithm>

namespace torchsetup {
namespace {

Gpu oldestUsableCard(const MachineProfile& machine, const Catalog& catalog) {
    std::vector<Gpu> usable;
    for (const Gpu& gpu : machine.gpus) {
        if (canRunCuda(gpu, machine.targetOs(), catalog)) {
            usable.push_back(gpu);
        }
    }
    // A card that is newer than our tables has no known capability.
    const auto capability = [&](const Gpu& gpu) {
        return capabilityOf(gpu, catalog).value_or(Capability{Version(99, 0)}).value;
    };
    return usable.empty() ? Gpu() : std::ranges::min(usable, {}, capability);
}

} // namespace

MachineProfile withNewDriver(MachineProfile machine, const Catalog& catalog) {
    machine.driver = hardwareOf(machine, catalog).bestPossibleDriver(catalog);
    machine.cudaMax.reset();
    machine.problems.clear();
    return machine;
}

DriverNeed driverNeedOf(const MachineProfile& machine, const Catalog& catalog, const BuildFilter& filter) {
    using enum DriverNeed::Kind;
    const Hardware hardware = hardwareOf(machine, catalog, filter.gpu);
    if (!hardware.wantsCuda() || filter.rulesOutCuda()) {
        return {};
    }
    const Gpu gpu = oldestUsableCard(machine, catalog);
    for (const Problem& problem : machine.problems) {
        const bool isCardOff = problem.code == "device-disabled" || problem.code == "gpu-switched-off";
        if (problem.needsRestart() || (isCardOff && !hardware.driver)) {
            return {Blocked, problem, gpu};
        }
    }
    const Recommendation recommendation = resolve(machine, catalog, filter);
    if (recommendation.build) {
        const auto gain = std::ranges::find(recommendation.notes, "driver-update-unlocks", &Note::code);
        return gain == recommendation.notes.end() ? DriverNeed()
                                                  : DriverNeed{Optional, {gain->code, gain->message}, gpu};
    }
    const bool wouldHelp = !hardware.driver || resolve(withNewDriver(machine, catalog), catalog, filter).build;
    return wouldHelp
               ? DriverNeed{Required, {recommendation.build.error().code, recommendation.build.error().message}, gpu}
               : DriverNeed();
}

} // namespace torchsetup
