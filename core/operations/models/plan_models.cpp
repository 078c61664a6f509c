#include "operations/models/plan_models.h"

#include "base/credentials.h"
#include "base/try.h"
#include "environment/integration/activation.h"
#include "environment/inventory/records.h"
#include "environment/paths.h"
#include "environment/python/private_python.h"
#include "launch/script_variables.h"
#include "models/model_records.h"
#include "operations/facts/given_project.h"
#include "operations/models/find_models.h"
#include "plan/run_state.h"
#include "steps/model_steps.h"
#include "system/freed_space.h"

namespace torchsetup {
namespace {

ModelReader readerOf(const Proposal& proposal, const Task& task) {
    const Target& target = proposal.target;
    ModelReader reader{.variables = userVariables()};
    Version transformers;
    const auto add = [&](const QString& name, const QString& version) {
        reader.packages << name;
        transformers = name == "transformers" ? leadingRelease(version).value_or(Version()) : transformers;
    };
    if (target.exists) {
        reader.sitePackages = sitePackagesIn(target.prefix).value(0);
        reader.variables = variablesForScripts({target.prefix, target.kind}, proposal.projectFolder, task);
        std::ranges::for_each(installedDistributions(reader.sitePackages),
                              [&](const Distribution& each) { add(each.name, each.version); });
    }
    std::ranges::for_each(proposal.packages, [&](const PlannedPackage& each) { add(each.name, each.version); });
    // No other library reads it.
    if (!reader.packages.contains("transformers") || transformers >= Version(5, 0)) {
        reader.variables.remove("TRANSFORMERS_CACHE");
    }
    return reader;
}

// Empty when the cache has room, when no drive has more, or when the user's own variable has placed it.
QString roomierFolderFor(qint64 bytes, const ModelReader& reader, const ModelSettings& settings,
                         const QString& prefix) {
    constexpr qint64 reserve = 10 * gibibyte; // Windows and its updates need room too
    const QString present = ModelCaches::of(reader.variables, settings.folder).hub;
    if (freeSpace(present) < 0 || freeSpace(present) > bytes + reserve) {
        return {};
    }
    for (const QString& beside : {cacheFolderFor(prefix), usualCacheFolder()}) {
        const QString folder = parentOf(beside) + "/torch-setup-models";
        const bool wouldMove = ModelCaches::of(reader.variables, folder).hub != present;
        if (wouldMove && driveRootOf(folder) != driveRootOf(present) && freeSpace(folder) > freeSpace(present) &&
            canCreateIn(folder)) {
            return folder;
        }
    }
    return {};
}

// What the environment should be told. Where nothing is fetched, it is only offered.
ModelSettings chooseSettings(const FoundModels& found, const ModelReader& reader, const Request& request,
                             Proposal& proposal, const Catalog& catalog) {
    const ModelSettings present = ModelSettings::of(proposal.target.prefix);
    ModelSettings settings = present;
    const ModelCaches caches = ModelCaches::of(reader.variables, present.folder);
    qint64 bytes = 0;
    std::ranges::for_each(found.chosen, [&](const Model& model) { bytes += caches.bytesMissing(model); });
    if (!request.workload.modelFolder.trimmed().isEmpty()) {
        settings.folder = tidyPath(request.workload.modelFolder);
    } else if (const QString folder = roomierFolderFor(bytes, reader, present, proposal.target.prefix);
               !folder.isEmpty() && bytes > 0) {
        settings.folder = folder;
    } else if (!folder.isEmpty() && found.chosen.empty() && !found.listed.empty()) {
        proposal.notes.push_back(
            {"models-need-room",
             Note::Level::Info,
             Text::tr("Models go to %1, where only %2 is free.")
                 .arg(nativePath(caches.hub), formatBytes(freeSpace(caches.hub))),
             {{Text::tr("Keep them in %1.").arg(nativePath(folder)), "model-folder", nativePath(folder)}}});
    }
    std::optional<Source> source = found.answered;
    const bool isNamed = !request.sources.models.isEmpty();
    if (const auto named = isNamed && !source ? sourcesFor(request.sources, request.origin, catalog) : SourceList();
        named && !named->models.empty()) {
        source = named->models.front();
    }
    if (!source || !reader.variables.value("HF_ENDPOINT").isEmpty() || (source->isHuggingFace && !isNamed)) {
        return settings;
    }
    const QString endpoint = source->isHuggingFace ? QString() : withoutCredentials(source->address);
    if (isNamed || !found.chosen.empty()) {
        settings.endpoint = endpoint;
    } else if (endpoint != present.endpoint) {
        proposal.notes.push_back(
            {"model-mirror-answered",
             Note::Level::Info,
             Text::tr("Hugging Face did not answer, so the project could not download its models there."),
             {{Text::tr("Let it use the mirror %1.").arg(source->name), "model-source", endpoint}}});
    }
    return settings;
}

void addModelSteps(Proposal& proposal, const std::vector<Model>& models, const ModelSettings& settings,
                   const ModelReader& reader, const Request& request) {
    const QString& prefix = proposal.target.prefix;
    Plan plan = proposal.steps().empty()
                    ? Plan{.environment = {prefix, proposal.target.kind}, .known = proposal.plan->known}
                    : *proposal.plan;
    const ModelSettings present = ModelSettings::of(prefix);
    const ModelDestination destination{ModelCaches::of(reader.variables, settings.folder),
                                       ModelCaches::of(reader.variables, {})};
    qint64 needed = 0;
    for (const Model& model : models) {
        std::ranges::transform(model.files, std::back_inserter(proposal.modelFiles), [&](RemoteFile file) {
            file.localCopy = destination.caches.folderOf(model) + '/' + file.name;
            return file;
        });
        if (!destination.caches.holds(model)) {
            plan.steps.push_back(fetchModelStep(model, destination));
            const qint64 missing = destination.caches.bytesMissing(model);
            proposal.downloadBytes +=
                request.isOffline() ? 0 : std::min(missing, destination.others.bytesMissing(model));
            needed += missing;
        }
    }
    if (settings != present || (!models.empty() && !hasModelSettings(prefix))) {
        plan.steps.push_back(modelSettingsStep(settings, bool(plan.openTransaction), request.series));
    }
    proposal.diskBytes += driveRootOf(destination.caches.hub) == driveRootOf(prefix) ? needed : 0;
    if (plan.steps.size() > proposal.steps().size()) {
        proposal.plan = std::make_shared<Plan>(plan);
    }
}

} // namespace

Result<Proposal> withModels(Proposal proposal, const Request& request, const std::vector<Model>& bundled,
                            const Context& context) {
    const WorkloadRequest& workload = request.workload;
    std::vector<ModelUse> uses = proposal.project.source.models;
    std::erase_if(uses, [&](const ModelUse& use) { return std::ranges::count(bundled, use.id, &Model::id) > 0; });
    if (!proposal.plan || (uses.empty() && bundled.empty() && workload.models.isEmpty() &&
                           workload.modelFolder.isEmpty() && request.sources.models.isEmpty())) {
        return proposal;
    }
    const ModelReader reader = readerOf(proposal, context.task);
    Request unbundled = request;
    unbundled.workload.models.removeIf(
        [&](const QString& id) { return std::ranges::count(bundled, id, &Model::id) > 0; });
    auto found = findModels(unbundled, uses, reader, context);
    TRY(found);
    for (const Model& model : bundled) {
        found->chosen.push_back(model);
        found->listed.push_back({model.id, Text::tr("in the bundle"), model.bytes(), true, false});
    }
    proposal.models = found->listed;
    proposal.canStart = proposal.canStart.and_then([&] { return found->verdict; });
    const ModelSettings settings = chooseSettings(*found, reader, request, proposal, context.catalog);
    addModelSteps(proposal, found->chosen, settings, reader, request);
    return proposal;
}

Result<Proposal> proposeFetching(const Request& request, const Context& context) {
    const auto environment = openEnvironmentOf(tidyPath(request.target.prefix), context.catalog);
    TRY(environment);
    WorkloadRequest workload{.projects = request.workload.projects, .entries = request.workload.entries};
    if (const QString own = projectOf(environment->prefix); workload.projects.isEmpty() && QFileInfo::exists(own)) {
        workload.projects = {own};
    }
    const auto given = openProject(request, workload, environment->prefix, hostOs, context);
    if (!given && !request.workload.projects.isEmpty()) {
        return failureOf(given);
    }
    return withModels({.plan = std::make_shared<Plan>(),
                       .target = {.prefix = environment->prefix, .kind = environment->kind, .exists = true},
                       .project = given ? given->project : Project(),
                       .projectFolder = given ? given->choices.project : QString()},
                      request, {}, context);
}

Result<Proposal> withModelsToDelete(Proposal proposal, const QStringList& named) {
    Plan plan = *proposal.plan;
    for (const ModelRecord& record : ModelRecord::all()) {
        const qint64 bytes = FreedSpace().add(record.files());
        const bool isChosen = named.contains(record.id()) || named.contains("all");
        proposal.models.push_back({record.id(), nativePath(parentOf(record.folder())), bytes, isChosen});
        if (!isChosen) {
            continue;
        }
        const auto run = [record, bytes](RunState& state, const Task&) {
            return record.remove().map([&] { state.outcome.freedBytes += bytes; });
        };
        plan.steps.push_back(
            {.info = {"delete-model", Text::tr("Delete the model %1").arg(proposal.models.back().describe())},
             .phase = Phase::Finish,
             .run = run,
             .onFailure = OnFailure::Report});
        proposal.freedBytes += bytes;
    }
    for (const QString& id : named) {
        if (id != "all" && std::ranges::count(proposal.models, id, &ListedModel::id) == 0) {
            return fail("model-not-ours",
                        Text::tr("Torch Setup did not download %1, so it does not delete it.").arg(id), {});
        }
    }
    std::vector<ModelCaches> caches{ModelCaches::of(userVariables(), {})};
    for (const QString& prefix : knownEnvironments()) {
        caches.push_back(ModelCaches::of(userVariables(), ModelSettings::of(prefix).folder));
    }
    std::ranges::copy(modelsOfOthers(caches), std::back_inserter(proposal.models));
    proposal.plan = std::make_shared<Plan>(plan);
    return proposal;
}

} // namespace torchsetup
