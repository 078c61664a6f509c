#include "operations/run/observe_scene.h"

#include "environment/inventory/records.h"
#include "environment/python/base_python.h"
#include "operations/upkeep/launch.h"
#include "project/read_project.h"
#include "resolve/resolver.h"
#include "sources/listings.h"
#include "system/file_tree.h"

#include <QDir>

namespace torchsetup {
namespace {

std::optional<Version> newestTorchWith(const Requirement& need, const Environment& environment,
                                       const MachineProfile& machine, const Context& context) {
    const auto python = askPythonFacts(environment.python(), context.task);
    if (!python) {
        return std::nullopt;
    }
    const EnvironmentRecord record = readRecord(environment.prefix).value_or(EnvironmentRecord());
    BuildFilter filter;
    filter.python = python->version.firstTwoParts();
    filter.gpu = record.onlyGpu;
    if (record.cpuWasChosen) {
        filter.accelerator = Accelerator::cpu();
    }
    const auto usual = resolve(machine, context.catalog, filter).build;
    filter.conditions.emplace_back([&](const CatalogBuild& build, const Version&) {
        return need.range.allows(publicVersion(build.versionOf(need.name)));
    });
    const auto fitting = resolve(machine, context.catalog, filter).build;
    // An old release must not cost the user their GPU.
    const bool helps = usual && fitting && fitting->computesOn == usual->computesOn &&
                       need.range.allows(publicVersion(fitting->versionOf(need.name)));
    return helps ? std::optional(fitting->release) : std::nullopt;
}

} // namespace

Scene sceneOfText(const Request& request, const Context& context) {
    Scene scene;
    scene.wheelsOf = [request, context](const QString& package) {
        const auto sources = sourcesFor(request.sources, request.origin, context.catalog);
        if (!sources || sources->pypi.empty() || request.isOffline()) {
            return std::vector<WheelLink>();
        }
        context.task.announceWork(Text::tr("Looking through the releases of %1...").arg(package));
        Listings listings(sources->pypi);
        const auto isAny = [](const WheelLink&) { return true; };
        return linksOf(listings.offers({}, package, isAny, context.task).value_or(std::vector<Offer>()));
    };
    return scene;
}

Scene observeScene(const Request& request, const Environment& environment, const QString& project,
                   const MachineProfile& machine, const Context& context) {
    Request withSettings = request;
    withSettings.sources.pipSettingsOf = environment.prefix;
    Scene scene = sceneOfText(withSettings, context);
    scene.site = SitePackages(installedIn(environment.prefix));
    scene.torchFor = [environment, machine, context](const Requirement& need) {
        return newestTorchWith(need, environment, machine, context);
    };
    scene.projectFolder = scene.workingFolder = project;
    if (project.isEmpty()) {
        return scene;
    }
    // Its lists only refine a fix, so one that cannot be read is no obstacle.
    if (const auto read = readProject({.projects = {project}}, hostOs, context)) {
        std::ranges::copy_if(read->requirements, std::back_inserter(scene.listed), [&](const Requirement& each) {
            return !read->guesses.contains(each.name) && each.appliesTo(hostOs);
        });
        scene.projectHasBuilds = !read->folders.empty() || !read->source.cythonModules.empty();
    }
    return scene;
}

QString projectAround(const QString& folder, const Request& request, const Environment& environment) {
    const auto canonical = [](const QString& path) { return QFileInfo(path).canonicalFilePath(); };
    if (!request.workload.projects.isEmpty()) {
        return canonical(folderOfProject(request.workload.projects.first()));
    }
    const QString known = canonical(folderOfProject(projectOf(environment.prefix)));
    return !known.isEmpty() && isAtOrBelow(canonical(folder), known) ? known : canonical(folder);
}

} // namespace torchsetup
