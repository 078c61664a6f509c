#include "setup/create_environment.h"

#include "base/crew.h"
#include "download/downloader.h"
#include "formats/index_page.h"
#include "python/micromamba.h"
#include "sources/ranking.h"

namespace torchsetup {
namespace {

// Each channel as a mirror of its index file, fastest first.
std::vector<Mirror> rankChannels(const std::vector<Source>& channels, const Micromamba& micromamba, const Task& task) {
    std::vector<Mirror> mirrors;
    for (const Source& channel : channels) {
        const QUrl url = channels.size() > 1 ? micromamba.channelUrl(channel.address, task) : QUrl();
        mirrors.push_back({channel.name, fileUrlIn(url, condaSubdir() + "/repodata.json.zst"), channel.connections});
    }
    return rankBySpeed(mirrors, task);
}

RemoteFile remoteFileOf(const CondaPackage& package, const std::vector<Mirror>& channels, const Mirror& solver) {
    RemoteFile file{
        package.fileName, {}, package.sha256, package.size > 0 ? std::optional(package.size) : std::nullopt};
    if (package.url.isLocalFile()) {
        file.localCopy = package.url.toLocalFile();
    }
    for (Mirror mirror : channels) {
        const bool isSolver = mirror.name == solver.name;
        mirror.url =
            isSolver ? package.url : fileUrlIn(mirror.url.resolved(QUrl("../" + package.subdir)), package.fileName);
        file.mirrors.insert(isSolver ? file.mirrors.begin() : file.mirrors.end(), mirror);
    }
    return file;
}

Result<> createCondaEnvironment(const Plan& plan, const Workspace& workspace, DownloadMeter& meter, const Task& task) {
    if (Micromamba::locate().isEmpty()) {
        return fail("no-micromamba", Text::tr("micromamba, which makes conda environments, was not found."),
                    hostOs == Os::Windows
                        ? Text::tr("Install Torch Setup again; an antivirus program may have removed it.")
                        : Text::tr("Put micromamba on PATH, or use --env venv."));
    }
    const Micromamba micromamba(workspace.micromambaRoot(), workspace.temporary());
    std::vector<Source> sources = plan.sources.conda;
    sources.resize(plan.wishes.offline ? std::min<size_t>(sources.size(), 1) : sources.size());
    const auto channels = rankChannels(sources, micromamba, task);

    Result<std::vector<CondaPackage>> packages =
        fail("no-source", Text::tr("There is no conda channel to take Python from."),
             Text::tr("Name one with --conda-channel, or use --env venv."));
    auto solver = channels.begin();
    for (; solver != channels.end(); ++solver) {
        const QString address = std::ranges::find(sources, solver->name, &Source::name)->address;
        packages = micromamba.solve(plan.build().python, address, plan.wishes.offline, task);
        if (packages || packages.error().isCancelled()) {
            break;
        }
    }
    if (!packages) {
        return failureOf(packages);
    }
    std::map<QString, std::vector<RemoteFile>> bySubdir;
    for (const CondaPackage& package : *packages) {
        bySubdir[package.subdir].push_back(
            remoteFileOf(package, plan.wishes.offline ? std::vector<Mirror>() : channels, *solver));
    }
    Crew crew(task);
    for (const auto& [subdir, files] : bySubdir) {
        crew.start([&, folder = workspace.condaPackages() + '/' + subdir, files = files](const Task& member) {
            return Downloader(folder, Downloader::Folder::Ours, meter).fetchAll(files, member);
        });
    }
    return crew.finish().and_then(
        [&] { return micromamba.link(*packages, workspace.condaPackages(), plan.prefix, task); });
}

} // namespace

Result<> createEnvironment(const Plan& plan, const Workspace& workspace, DownloadMeter& meter, const Task& task) {
    return plan.basePython ? createVenv(*plan.basePython, plan.prefix, workspace.temporary(), task)
                           : createCondaEnvironment(plan, workspace, meter, task);
}

} // namespace torchsetup
