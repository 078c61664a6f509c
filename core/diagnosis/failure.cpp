#include "diagnosis/failure.h"

#include "diagnosis/drift.h"
#include "diagnosis/edits/source_edits.h"
#include "diagnosis/lost_name.h"
#include "diagnosis/missing_file.h"
#include "diagnosis/missing_model.h"
#include "diagnosis/missing_module.h"

namespace torchsetup {
namespace {

std::optional<Finding> findInError(const PythonError& error, const Scene& scene, const Context& context) {
    const Catalog& catalog = context.catalog;
    if (auto found = findMissingModule(error, scene, catalog)) {
        return found;
    }
    auto lost = findLostName(error, scene, context);
    if (lost && !lost->fixes.empty()) {
        return lost;
    }
    for (const auto find : {findStatedNeed, findKnownBreak, findMissingFile, findUnmetPin}) {
        if (auto found = find(error, scene, catalog)) {
            return found;
        }
    }
    return lost ? lost : findOutdatedCaller(error, scene, context);
}

// A library that wraps an error hides the useful message, so the innermost one is asked first.
std::optional<Finding> findInTraceback(const std::vector<PythonError>& suspects, const Scene& scene,
                                       const Context& context) {
    for (auto error = suspects.rbegin(); error != suspects.rend(); ++error) {
        if (auto found = findInError(*error, scene, context)) {
            return found;
        }
    }
    return std::nullopt;
}

std::vector<Fix> fixesOfRule(const Cause& cause, const Scene& scene, const Catalog& catalog) {
    const KnownCause& known = *catalog.findCause(cause.code);
    std::vector<Fix> fixes;
    for (const QString& need : cause.needs) {
        if (const auto fix = scene.fixFor(checkedRequirement(need))) {
            fixes.push_back(*fix);
        }
    }
    if (!known.variable.isEmpty()) {
        fixes.push_back(fixByVariable(known.variable.section('=', 0, 0), known.variable.section('=', 1), scene.os));
    }
    if (known.isMendedByRepair()) {
        Fix& repair =
            fixes.emplace_back(Fix{.kind = Fix::Kind::Repair, .summary = Text::tr("Repair the environment.")});
        if (!known.repairedWith.option.isEmpty()) {
            repair.options = {known.repairedWith};
            repair.summary =
                repair.trustsModelFiles()
                    ? Text::tr("Let model files run their code in this environment. Do that only if you trust them.")
                    : cause.fix;
        }
    }
    return fixes;
}

// An old library may not load beside the installed torch, which then has to move with it. False where it cannot.
bool takeTorchAlong(Fix& fix, const Scene& scene, const ProjectFacts& facts) {
    const auto wanted = fix.packages.size() == 1 ? Requirement::parse(fix.packages.first()) : std::nullopt;
    if (!wanted || !wanted->range.hasUpperBound() || !scene.torchFor || !scene.versionOf("torch")) {
        return true;
    }
    Requirement torch{.name = "torch"};
    for (const UndeclaredLimit& limit : facts.limitsOf(wanted->name)) {
        const bool holdsForAll =
            limit.when.range.includes(wanted->range) ||
            (limit.concernsNewestIn(wanted->range) && !wanted->range.overlaps(Specifier::atLeast(limit.mendedIn)));
        if (limit.needs.name == "torch" && (limit.isOfImport || limit.isOfRemoval) && holdsForAll) {
            torch.range.narrow(limit.needs.range);
        }
    }
    if (torch.range.allows(*scene.versionOf("torch"))) {
        return true;
    }
    const auto change = scene.fixFor(torch);
    if (change) {
        fix = withChangeOfTorch(fix, *change);
    }
    return change.has_value();
}

// A rule on versions does not hold where the environment has those versions already, or lacks those packages.
bool isRuledOut(const Cause& cause, const Scene& scene) {
    return !cause.needs.isEmpty() && scene.site && std::ranges::none_of(cause.needs, [&](const QString& text) {
        const Requirement need = checkedRequirement(text);
        const Distribution* present = scene.installed(need.name);
        return present != nullptr && !need.range.allows(present->version);
    });
}

// The catalog's advice is general, so the fixes found for this case replace it.
void wordAdvice(Diagnosis& diagnosis, const QString& adviceOnEdit, bool isGeneral) {
    QStringList ways;
    for (const Fix& fix : diagnosis.fixes) {
        if (fix.kind != Fix::Kind::Repair || fix.movesVersions || fix.options.empty()) {
            ways << fix.summary;
        }
    }
    if (!adviceOnEdit.isEmpty() && std::ranges::count(diagnosis.fixes, Fix::Kind::Edits, &Fix::kind) == 0) {
        ways << adviceOnEdit;
    }
    if (isGeneral && !ways.isEmpty()) {
        diagnosis.causes.front().fix = ways.join(' ' + Text::tr("Or:") + Text::gap());
    }
}

} // namespace

QString Diagnosis::place() const {
    const auto frames = traceback.framesOfUser();
    return frames.empty() ? QString() : frames.back().place();
}

Error Diagnosis::notRecognised() const {
    const QString message = Text::tr("This error is not one that Torch Setup knows.");
    if (const auto frames = traceback.framesOfUser(); !frames.empty()) {
        return fail("not-recognised", message,
                    Text::tr("It may be a bug in the code, or in its data. Look at %1").arg(place()),
                    QString(frames.back().code + '\n' + traceback.chain.back().lastLine()).trimmed())
            .value();
    }
    if (!traceback.isEmpty() && !traceback.chain.back().frames.empty()) {
        return fail("not-recognised", message,
                    Text::tr("Search the project's issues for this line: %1").arg(traceback.chain.back().lastLine()))
            .value();
    }
    return fail("not-recognised", message,
                Text::tr(
                    "If there are lines from \"Traceback\" on, give them too. Otherwise check the environment itself."))
        .value();
}

Diagnosis diagnoseFailure(const QString& output, const Scene& scene, const Context& context) {
    const Catalog& catalog = context.catalog;
    Diagnosis result{readTraceback(output, catalog.fixes.wrappers), diagnose(output, catalog)};
    std::erase_if(result.causes, [&](const Cause& cause) {
        return catalog.findCause(cause.code)->isGeneral && isRuledOut(cause, scene);
    });
    std::vector<PythonError> suspects = result.traceback.suspects();
    if (suspects.empty()) {
        // People often give only the message, and some programs print no more than that.
        constexpr qsizetype longestMessage = 2000;
        suspects.push_back({.message = result.traceback.text.trimmed().right(longestMessage)});
    }
    bool isGeneral = result.causes.empty() || catalog.findCause(result.causes.front().code)->isGeneral;
    if (!result.causes.empty()) {
        result.fixes = fixesOfRule(result.causes.front(), scene, catalog);
    }
    if (isGeneral && result.fixes.empty()) {
        const auto found = findInTraceback(suspects, scene, context);
        if (found && result.causes.empty()) {
            result.causes = {found->cause};
        } else if (found && !found->fixes.empty()) {
            result.causes.front().evidence = found->cause.evidence;
        }
        result.fixes = found ? found->fixes : result.fixes;
    }
    const QString cause = result.causes.empty() ? QString() : result.causes.front().code;
    const EditOffer offer = offerEdits(suspects, result.traceback, cause, scene, catalog);
    // An edit that is known for this very error says more than that a name was not found.
    if (!offer.advice.isEmpty() && (cause.isEmpty() || cause.startsWith("name-") || cause == "module-unknown")) {
        result.causes = {causeWithCode(catalog, offer.cause,
                                       suspects.back().type.isEmpty() ? QString() : suspects.back().lastLine())};
        isGeneral = catalog.findCause(offer.cause)->isGeneral;
    }
    if (!offer.edits.empty()) {
        result.fixes.push_back({.kind = Fix::Kind::Edits, .summary = offer.advice, .edits = offer.edits});
    }
    if (catalog.projects.models.causes.contains(cause)) {
        if (const auto fetch = fixOfFailedDownload(output, result.traceback, scene, catalog.projects)) {
            result.fixes.push_back(*fetch);
            result.causes.front().fix.prepend(fetch->summary + Text::gap() + Text::tr("Or:") + Text::gap());
        }
    }
    std::vector<Fix> possible;
    for (Fix& fix : result.fixes) {
        if (takeTorchAlong(fix, scene, catalog.projects)) {
            possible.push_back(fix);
        }
    }
    result.fixes = possible;
    std::ranges::stable_sort(result.fixes, {}, &Fix::kind);
    if (!result.causes.empty()) {
        wordAdvice(result, offer.advice, isGeneral);
    }
    return result;
}

} // namespace torchsetup
