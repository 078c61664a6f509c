#include "operations/environment/explanation.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/python/private_python.h"
#include "machine/detect.h"
#include "request/options.h"
#include "resolve/hardware.h"

namespace torchsetup {
namespace {

// True if the cause is a removal, and the environment's torch still has that part.
bool predatesRemoval(const QString& prefix, const Cause& cause, const Catalog& catalog) {
    const Removal* removal = catalog.projects.findRemoval(cause.code);
    const auto environment = openEnvironmentOf(tidyPath(prefix), catalog);
    if (removal == nullptr || !environment) {
        return false;
    }
    const Inventory inventory{.distributions = installedDistributions(sitePackagesIn(environment->prefix).value(0))};
    const auto release = leadingRelease(inventory.versionOf("torch"));
    return release && *release < removal->from;
}

bool isOfGpu(const Cause& cause, const Catalog& catalog) {
    return catalog.findCause(cause.code)->isOfGpu;
}

// The usual advice on a GPU's errors is another build or a driver, and neither helps a computer without one.
void fitAdviceTo(const MachineProfile& machine, const Catalog& catalog, std::vector<Cause>& causes) {
    const Hardware hardware = hardwareOf(machine, catalog);
    if (hardware.wantsCuda() || hardware.hasTooNewCard || hardware.hasXpu || !hardware.radeons.empty()) {
        return;
    }
    const Cause noGpu = causeWithCode(catalog, "no-gpu-here");
    for (Cause& cause : causes) {
        if (isOfGpu(cause, catalog)) {
            cause.fix = noGpu.fix;
            cause.avoid = noGpu.avoid;
        }
    }
}

} // namespace

Result<std::vector<Cause>> explainHere(const QString& text, const Context& context) {
    auto causes = explain(text, context.catalog);
    TRY(causes);
    if (std::ranges::any_of(*causes, [&](const Cause& cause) { return isOfGpu(cause, context.catalog); })) {
        fitAdviceTo(detectMachine(context.catalog, context.task), context.catalog, *causes);
    }
    return causes;
}

Result<Explanation> explainIn(const QString& text, Request request, const Machines& machines, const Context& context) {
    const Catalog& catalog = context.catalog;
    const auto ofText = explain(text, catalog);
    if (!ofText && ofText.error().code != "not-recognised") {
        return failureOf(ofText);
    }
    Explanation result;
    if (const QString folder = placesNamedIn(text, catalog).scriptFolder;
        request.target.scriptFolder.isEmpty() && !folder.isEmpty()) {
        result.options.push_back({{}, "run-from", nativePath(folder)});
    }
    if (ofText && !predatesRemoval(request.target.prefix, ofText->front(), catalog)) {
        if (const Suggestion option = catalog.findCause(ofText->front().code)->repairedWith; !option.option.isEmpty()) {
            result.options.push_back(option);
        }
    }
    for (const Suggestion& option : result.options) {
        TRY(applySuggestion(request, option));
    }
    const auto repair = proposeRepair(request, machines, context);
    TRY(repair);
    const HealthCheck health = repair->health.value_or(HealthCheck());
    result.repair = *repair;
    result.request = request;
    result.request.target.prefix = health.environment.prefix;
    result.causes = health.whole().causes;
    for (const Cause& cause : ofText.value_or(std::vector<Cause>())) {
        // A torch that is healthy on the CPU may well be the one that saw no GPU.
        const KnownCause& known = *catalog.findCause(cause.code);
        const bool wouldBeSeen =
            known.isSeenByCheck &&
            (!health.verification.ok() || health.verification.devices != QStringList{"CPU"} || !known.isOfGpu);
        const bool isRuledOut = wouldBeSeen || predatesRemoval(health.environment.prefix, cause, catalog);
        const Cause kept = isRuledOut ? causeWithCode(catalog, "error-from-elsewhere", health.summary()) : cause;
        if (!(isRuledOut && !health.verification.ok()) &&
            std::ranges::count(result.causes, kept.code, &Cause::code) == 0) {
            result.causes.push_back(kept);
        }
    }
    // Without a project a broken companion only warns, but here it may well be the answer.
    for (const Check& check : health.project.checks) {
        if (check.status == Check::Status::Warn && check.id.startsWith("companion-")) {
            result.causes.push_back(causeWithCode(catalog, "companion-broken", check.detail));
        }
    }
    if (result.causes.empty()) {
        return fail("not-recognised", Text::tr("This text is not recognised.") + ' ' + health.summary(),
                    Text::tr("The fault is probably in the program itself."));
    }
    fitAdviceTo(machines.real, catalog, result.causes);
    return result;
}

} // namespace torchsetup
