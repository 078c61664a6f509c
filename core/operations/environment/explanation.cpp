#include "operations/environment/explanation.h"

#include "base/files.h"
#include "base/try.h"
#include "environment/python/private_python.h"
#include "machine/detect.h"
#include "operations/run/observe_scene.h"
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
    const Inventory inventory{.distributions = installedIn(environment->prefix)};
    const auto release = leadingRelease(inventory.versionOf("torch"));
    return release && *release < removal->from;
}

bool isOfGpu(const Cause& cause, const Catalog& catalog) {
    return catalog.findCause(cause.code)->isOfGpu;
}

Result<> checkLength(const QString& text) {
    if (text.size() > longestErrorText) {
        return fail("file-too-large",
                    Text::tr("The text is larger than the limit of %1.").arg(formatBytes(longestErrorText)),
                    Text::tr("Give the part around the error."));
    }
    return {};
}

std::vector<Suggestion> optionsOf(const Fix& fix) {
    std::vector<Suggestion> options = fix.options;
    for (const QString& package : fix.packages) {
        options.push_back({{}, "with", package});
    }
    if (fix.asOf.isValid()) {
        options.push_back({{}, "as-of", fix.asOf.toString(Qt::ISODate)});
    }
    return options;
}

// The repair with the first fix whose plan can run, or else with none.
Result<Explanation> planRepairWith(const std::vector<Fix>& fixes, const Explanation& plain, const Machines& machines,
                                   const Context& context) {
    std::vector<std::vector<Suggestion>> choices;
    for (const Fix& fix : fixes) {
        if (!optionsOf(fix).empty()) {
            choices.push_back(optionsOf(fix));
        }
    }
    choices.emplace_back();
    Explanation result;
    for (const std::vector<Suggestion>& options : choices) {
        result = plain;
        std::ranges::copy(options, std::back_inserter(result.options));
        for (const Suggestion& option : result.options) {
            TRY(applySuggestion(result.request, option));
        }
        const auto repair = proposeRepair(result.request, machines, context);
        TRY(repair);
        result.repair = *repair;
        if (repair->canStart && repair->plan->known.failedPackages.empty()) {
            break;
        }
    }
    return result;
}

} // namespace

void fitAdviceTo(const MachineProfile& machine, const Catalog& catalog, Diagnosis& diagnosis) {
    const Hardware hardware = hardwareOf(machine, catalog);
    if (hardware.wantsCuda() || hardware.hasTooNewCard || hardware.hasXpu || !hardware.radeons.empty()) {
        return;
    }
    const Cause noGpu = causeWithCode(catalog, "no-gpu-here");
    for (Cause& cause : diagnosis.causes) {
        if (isOfGpu(cause, catalog)) {
            cause.fix = noGpu.fix;
            cause.avoid = noGpu.avoid;
        }
    }
    if (!diagnosis.causes.empty() && isOfGpu(diagnosis.causes.front(), catalog)) {
        std::erase_if(diagnosis.fixes, [](const Fix& fix) { return fix.kind == Fix::Kind::Repair; });
    }
}

Result<std::vector<Cause>> explainHere(const QString& text, const Request& request, const Context& context) {
    TRY(checkLength(text));
    Diagnosis diagnosis = diagnoseFailure(text, sceneOfText(request, context), context);
    if (diagnosis.causes.empty()) {
        Error error = diagnosis.notRecognised();
        if (const auto note = noteOnUnreadableText(text); note && diagnosis.traceback.isEmpty()) {
            error.hint = note->message;
        }
        return Failed(error);
    }
    if (std::ranges::any_of(diagnosis.causes, [&](const Cause& cause) { return isOfGpu(cause, context.catalog); })) {
        fitAdviceTo(detectMachine(context.catalog, context.task), context.catalog, diagnosis);
    }
    return diagnosis.causes;
}

Result<Explanation> explainIn(const QString& text, Request request, const Machines& machines, const Context& context) {
    const Catalog& catalog = context.catalog;
    TRY(checkLength(text));
    const auto environment = openEnvironmentOf(tidyPath(request.target.prefix), catalog);
    TRY(environment);
    const QString scriptFolder = placesNamedIn(text, catalog).scriptFolder;
    const QString folder = request.target.scriptFolder.isEmpty() ? scriptFolder : tidyPath(request.target.scriptFolder);
    const Scene scene =
        observeScene(request, *environment, projectAround(folder, request, *environment), machines.chosenFor, context);
    Diagnosis ofText = diagnoseFailure(text, scene, context);
    if (!ofText.causes.empty() && predatesRemoval(request.target.prefix, ofText.causes.front(), catalog)) {
        ofText.fixes.clear();
    }
    Explanation plain{.request = request};
    if (request.target.scriptFolder.isEmpty() && !scriptFolder.isEmpty()) {
        plain.options.push_back({{}, "run-from", nativePath(scriptFolder)});
    }
    const auto planned = planRepairWith(ofText.fixes, plain, machines, context);
    TRY(planned);
    Explanation result = *planned;
    const auto frames = ofText.traceback.framesOfUser();
    const auto ofRun = std::ranges::find_if(ofText.fixes, [](const Fix& fix) {
        return !fix.edits.empty() || !fix.variables.isEmpty() || !fix.models.isEmpty();
    });
    if (ofRun != ofText.fixes.end() && !frames.empty() && !scene.fileOf(frames.front()).isEmpty()) {
        result.fixOfRun = *ofRun;
        result.script = scene.fileOf(frames.front());
    }
    const HealthCheck health = result.repair.health.value_or(HealthCheck());
    result.request.target.prefix = health.environment.prefix;
    result.causes = health.whole().causes;
    for (const Cause& cause : ofText.causes) {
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
        Error error = ofText.notRecognised();
        error.message += ' ' + health.summary();
        error.hint = frames.empty() ? Text::tr("The problem is probably in the program itself.") : error.hint;
        return Failed(error);
    }
    ofText.causes = result.causes;
    fitAdviceTo(machines.real, catalog, ofText);
    result.causes = ofText.causes;
    return result;
}

} // namespace torchsetup
