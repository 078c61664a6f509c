#include "operations/remote/supply.h"

#include "base/try.h"
#include "bundle/linux_program.h"
#include "download/file_hash.h"
#include "environment/paths.h"
#include "operations/downloads/plan_bundle.h"
#include "operations/environment/cluster.h"
#include "operations/facts/estimates.h"
#include "packages/tools/carried_tools.h"
#include "plan/run_state.h"
#include "repository/tree_writer.h"

namespace torchsetup {
namespace {

Result<> sendTools(RemoteComputer& computer, const Request& request, const Context& context) {
    const auto cache = Cache::open(usualCacheFolder());
    TRY(cache);
    SourceRequest online = request.sources;
    online.offline = false;
    const auto sources = sourcesFor(online, ViaPip(), context.catalog);
    TRY(sources);
    DownloadMeter meter;
    const auto zip = linuxTools(*sources, **cache, meter, context);
    TRY(zip);
    const Delivery delivery{remoteProgramFolder, {{toolsZipName, *zip}}};
    return computer.use(context.task,
                        [&](Connection& connection) { return deliver(connection, delivery, meter, context.task); });
}

Step deliveryStep(StepInfo info, const std::shared_ptr<RemoteComputer>& computer,
                  const std::function<Result<Delivery>()>& pack) {
    const auto run = [computer, pack](RunState& state, const Task& task) -> Result<> {
        const auto delivery = pack();
        TRY(delivery);
        return computer->use(
            task, [&](Connection& connection) { return deliver(connection, *delivery, state.downloads, task); });
    };
    info.downloads = true;
    return {.info = info, .phase = Phase::Finish, .run = run};
}

// The bundle may not be made yet. Its manifest goes last, as it is written last.
Step bundleDeliveryStep(const std::shared_ptr<RemoteComputer>& computer, const Arrangement& arranged,
                        const QString& folder) {
    const Delivery empty{.folder = arranged.bundleThere(), .cacheFolder = arranged.site.cacheFolder};
    const auto pack = [empty, folder]() -> Result<Delivery> {
        Delivery delivery = empty;
        for (const Json& file :
             objectInFile(folder + '/' + manifestName, 16 * mebibyte).value("files", Json::array())) {
            const QString path = file.at("path");
            if (!staysInside(path)) {
                return failureOf(readManifest(folder));
            }
            delivery.parcels.push_back({path, folder + '/' + path, file.at("sha256")});
        }
        const auto hash = sha256OfFile(folder + '/' + manifestName, {});
        TRY(hash);
        delivery.parcels.push_back({manifestName, folder + '/' + manifestName, *hash});
        return delivery;
    };
    return deliveryStep(
        {"send-packages", Text::tr("Send %1 the packages that it lacks").arg(computer->address().shown())}, computer,
        pack);
}

// The bundle is planned on this computer, so the projects must be read here.
Result<> useLocalCopies(QStringList& projects, const Survey& survey, const QString& computer) {
    for (QString& project : projects) {
        if (const QString local = survey.localFolderOf(project); !local.isEmpty()) {
            project = local;
        } else if (isOnlyThere(project)) {
            return wrongUsage(
                "no-such-file",
                Text::tr("%1 has no network, and the project %2 is not on this computer.").arg(computer, project),
                Text::tr("Give a copy of the project that is on this computer."));
        }
    }
    return {};
}

// The environment there keeps its Python, its torch and, where they fit, its versions.
Result<> keepWhatIsThere(Request& request, const Site& site, bool replacesTorch, const MachineProfile& machine,
                         const Catalog& catalog) {
    request.torch.python = site.python;
    if (!request.torch.torch && !site.torch.isEmpty()) {
        const bool keepsVariant =
            !replacesTorch && !request.torch.accelerator && hardwareOf(machine, catalog).wantsGpu();
        TRY(parseTorch(request.torch, keepsVariant ? site.torch : publicVersion(site.torch)));
    }
    QStringList named;
    for (const QString& text : request.workload.packages.join(' ').split(' ')) {
        named << Requirement::parse(text).value_or(Requirement()).name;
    }
    // A project's own list says which versions it needs.
    for (const QString& pin : request.workload.projects.isEmpty() ? site.installed : QStringList()) {
        const QString name = pin.section("==", 0, 0);
        if (!torchPackages().contains(name) && !named.contains(name) && !name.contains(catalog.packages.gpuLibraries)) {
            request.workload.exported << pin;
        }
    }
    return {};
}

} // namespace

void supplyTools(RemoteComputer& computer, const Survey& survey, const Request& request, const Context& context) {
    if (survey.hasTools) {
        return;
    }
    context.task.announceWork(Text::tr("Copying uv and micromamba to %1...").arg(computer.address().shown()));
    if (const auto sent = sendTools(computer, request, context); !sent && !sent.error().isCancelled()) {
        context.task.notify(
            {"tools-not-sent", Note::Level::Warning,
             Text::tr("uv and micromamba could not be copied there.") + Text::gap() + sent.error().message});
    }
}

std::vector<Step> copySteps(const std::shared_ptr<RemoteComputer>& computer, const Arrangement& arranged) {
    const QString name = computer->address().shown();
    std::vector<Step> steps;
    for (const ProjectCopy& copy : arranged.projects) {
        if (!copy.wanted.offsets.empty()) {
            const QString summary = Text::tr("Copy the project to %1, without .git and .env. Newer files there stay")
                                        .arg(name + ':' + copy.delivery.folder);
            steps.push_back(
                deliveryStep({"copy-project", summary}, computer, [delivery = copy.delivery] { return delivery; }));
        }
    }
    if (!arranged.localBundle.isEmpty()) {
        steps.push_back(bundleDeliveryStep(computer, arranged, arranged.localBundle));
    }
    return steps;
}

Result<Proposal> proposeSupply(const std::shared_ptr<RemoteComputer>& computer, const Arrangement& arranged,
                               Request request, bool replacesTorch, const Context& context) {
    const Site& site = arranged.site;
    const QString name = computer->address().shown();
    const bool keepsBuild = !site.torch.isEmpty() && request.cluster.card.isEmpty();
    const auto machine =
        keepsBuild ? arranged.survey.machine : computeNodeOf(arranged.survey.machine, request, context.catalog);
    TRY(machine);
    const auto transit = Cache::openTransitIn(usualCacheFolder());
    TRY(transit);
    if (site.exists) {
        TRY(keepWhatIsThere(request, site, replacesTorch, *machine, context.catalog));
    }
    TRY(useLocalCopies(request.workload.projects, arranged.survey, name));
    request.sources.offline = false;
    request.workload.into.clear();
    request.target = {};
    request.torch.gpu.reset();
    const ServerStock stock{site.exists, replacesTorch ? QStringList() : site.installed};
    auto proposal = proposeBundle(
        {.machines = {{name, *machine}}, .request = request, .folder = *transit + "/bundle", .server = stock}, context);
    TRY(proposal);
    Plan plan = *proposal->plan;
    plan.steps.push_back(bundleDeliveryStep(computer, arranged, *transit + "/bundle"));
    proposal->plan = std::make_shared<Plan>(plan);
    std::erase_if(proposal->packages, [&](const PlannedPackage& each) {
        return stock.installed.contains(each.name + "==" + publicVersion(each.version));
    });
    proposal->notes.push_back(
        {"supplied", Note::Level::Info,
         Text::tr("%1 uses no network for this. This computer downloads the files, and sends them there.").arg(name)});
    std::ranges::copy(notesOnCluster(request, *machine, site.prefix, arranged.survey.program),
                      std::back_inserter(proposal->notes));
    proposal->gpu = hardwareOf(*machine, context.catalog).cardNames();
    proposal->freeBytes = site.freeBytes;
    if (site.exists && !replacesTorch && !site.torch.isEmpty()) {
        proposal->downloadBytes = 0; // the estimate counts what is there too
    }
    proposal->diskBytes = estimatedDiskBytes(proposal->downloadBytes, {}, {});
    return proposal;
}

} // namespace torchsetup
