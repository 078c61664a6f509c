#include "setup/conda_supply.h"

#include "base/crew.h"
#include "base/files.h"
#include "base/text.h"
#include "download/downloader.h"
#include "sources/ranking.h"

#include <map>

namespace torchsetup {
namespace {

Micromamba micromambaIn(const Workspace& workspace) {
    return {workspace.micromambaRoot(), workspace.unpackedConda(), workspace.temporary()};
}

// The ranked mirrors of one channel, with the one that is solved on first.
using RankedChannel = std::vector<Mirror>;

QString channelAddress(const Mirror& mirror) {
    return mirror.url.resolved(QUrl("..")).toString(QUrl::StripTrailingSlash | QUrl::FullyEncoded);
}

RemoteFile remoteFileOf(const CondaPackage& package, const std::vector<RankedChannel>& channels,
                        const CondaOrder& order) {
    RemoteFile file{
        package.fileName, {}, package.sha256, package.size > 0 ? std::optional(package.size) : std::nullopt};
    if (package.url.isLocalFile()) {
        const auto own = std::ranges::find(order.files, package.fileName, &LocalFile::name);
        file.localCopy = own != order.files.end() ? own->path : package.url.toLocalFile();
        return file;
    }
    for (const RankedChannel& channel : order.query.offline ? std::vector<RankedChannel>() : channels) {
        if (package.url.path().startsWith(QUrl(channelAddress(channel.front()) + '/').path()) &&
            package.url.port() == channel.front().url.port()) {
            for (Mirror mirror : channel) {
                mirror.url = fileUrlIn(QUrl(channelAddress(mirror)), package.subdir + '/' + package.fileName);
                file.mirrors.push_back(mirror);
            }
            return file;
        }
    }
    if (!order.query.offline) {
        file.mirrors.push_back({package.url.host(), package.url});
    }
    return file;
}

// Only an index: the packages are fetched from where the user has them.
Result<QString> writeLocalChannel(const CondaOrder& order, const QString& folder) {
    Result<> written;
    for (const QString& subdir : {condaSubdir(order.query.os), QString("noarch")}) {
        Json index{{"info", {{"subdir", subdir}}}, {"packages", Json::object()}, {"packages.conda", Json::object()}};
        for (const LocalFile& file : order.files) {
            if (textField(file.condaIndex, "subdir") == subdir) {
                index[file.name.endsWith(".conda") ? "packages.conda" : "packages"][file.name.toStdString()] =
                    file.condaIndex;
            }
        }
        written = written.and_then(
            [&] { return writeFileAndFolders(folder + '/' + subdir + "/repodata.json", jsonBytes(index)); });
    }
    return written.map([&] { return QUrl::fromLocalFile(folder).toString(); });
}

// Tries each mirror in turn, and leaves in `channels` the order that worked.
Result<CondaSolution> solveOnMirrors(const CondaOrder& order, std::vector<RankedChannel>& channels,
                                     const Workspace& workspace, const Task& task) {
    CondaQuery local = order.query;
    if (!order.files.empty()) {
        const auto channel = writeLocalChannel(order, workspace.temporary() + "/channel");
        if (!channel) {
            return failureOf(channel);
        }
        local.channels << *channel;
    }
    for (const LocalFile& file : order.files) {
        local.specs << textField(file.condaIndex, "name") + "==" + file.version + '=' +
                           textField(file.condaIndex, "build");
    }
    Result<CondaSolution> solution = fail("no-source", Text::tr("There is no conda channel to take Python from."),
                                          Text::tr("Name one with --conda-channel, or use --env venv."));
    const size_t attempts = channels.empty() ? 0 : std::ranges::max(channels, {}, &RankedChannel::size).size();
    const auto isOpen = [&] { return !solution && !solution.error().isCancelled(); };
    for (size_t attempt = 0; attempt < attempts && isOpen(); ++attempt) {
        CondaQuery query = local;
        for (RankedChannel& channel : channels) {
            std::ranges::rotate(channel, channel.begin() + (attempt > 0 ? 1 : 0));
            query.channels << channelAddress(channel.front());
        }
        solution = micromambaIn(workspace).solve(query, task);
    }
    // The user's files may be all that is needed.
    return isOpen() && !order.files.empty() && (channels.empty() || order.query.offline)
               ? micromambaIn(workspace).solve(local, task)
               : solution;
}

QStringList channelSpecs(const Build& build) {
    const auto cuda = cudaOfVariant(build.variant);
    // By its build string, or conda-forge's package of the same name, or the CPU build, would do as well.
    QStringList specs{"pytorch==" + build.release.text() + "=py3*" + (cuda ? "cuda" + cuda->text() : "cpu") + '*',
                      build.channelPackage + (cuda ? '=' + cuda->text() : QString())};
    for (const QString& package : build.packages().mid(1)) {
        specs << package + "==" + publicVersion(build.versionOf(package));
    }
    // These builds call a function that MKL 2024.1 removed.
    return build.release < Version(2, 4) ? specs << "mkl<2024.1" : specs;
}

// conda-forge has its own set of releases and CUDA versions.
QStringList forgeSpecs(const Build& build, const Wishes& wishes) {
    const auto cuda = build.device == "cuda" ? cudaOfVariant(build.variant) : std::nullopt;
    const QString versions = wishes.torch
                                 ? wishes.torch->text() + ".*"
                                 : '>' + shippedCatalog().lastChannelRelease.text() + ",<=" + build.release.text();
    QStringList specs = build.packages().mid(1);
    specs.prepend(QString("pytorch[version='%1',build='%2*']").arg(versions, cuda ? "cuda" : "cpu"));
    return cuda ? specs << QString("cuda-version=%1").arg(cuda->part(0)) : specs;
}

} // namespace

CondaOrder pythonOrder(const Version& python, const SourceList& sources, const Wishes& wishes) {
    return {{.specs = {"python=" + python.text(), "pip"}, .offline = wishes.offline}, {sources.conda}};
}

void addTorchTo(CondaOrder& order, const Build& build, const Wishes& wishes, const SourceList& sources,
                const std::optional<Version>& driverCuda) {
    order.query.driverCuda = driverCuda;
    order.query.specs << "numpy" + build.numpyBound;
    const bool isOnChannel = !build.channelPackage.isEmpty();
    if (std::ranges::count(order.files, "torch", &LocalFile::project) == 0) {
        order.query.specs << (isOnChannel ? channelSpecs(build) : forgeSpecs(build, wishes));
    }
    if (isOnChannel) {
        order.channels.insert(order.channels.begin(),
                              {sources.condaPytorch,
                               build.channelPackage == "pytorch-cuda" ? sources.condaNvidia : std::vector<Source>()});
    }
}

std::vector<Mirror> rankChannels(const std::vector<Source>& mirrors, const Workspace& workspace, const Task& task) {
    std::vector<Mirror> ranked;
    for (const Source& source : mirrors) {
        ranked.push_back(
            {source.name,
             fileUrlIn(micromambaIn(workspace).channelUrl(source.address, task), condaSubdir() + "/repodata.json.zst"),
             source.connections});
    }
    return rankBySpeed(ranked, task);
}

Result<CondaSolution> fetchConda(const CondaOrder& order, const QString& folder, const Workspace& workspace,
                                 DownloadMeter& meter, const Task& task) {
    if (Micromamba::locate().isEmpty()) {
        return fail("no-micromamba", Text::tr("micromamba, which makes conda environments, was not found."),
                    hostOs == Os::Windows
                        ? Text::tr("Install Torch Setup again; an antivirus program may have removed it.")
                        : Text::tr("Put micromamba on PATH, or use --env venv."));
    }
    std::vector<RankedChannel> channels;
    for (const std::vector<Source>& mirrors : order.channels) {
        if (!mirrors.empty()) {
            channels.push_back(
                rankChannels(order.query.offline ? std::vector{mirrors.front()} : mirrors, workspace, task));
        }
    }
    const auto solution = solveOnMirrors(order, channels, workspace, task);
    std::map<QString, std::vector<RemoteFile>> bySubdir;
    for (const CondaPackage& package : solution.value_or(CondaSolution()).packages) {
        bySubdir[package.subdir].push_back(remoteFileOf(package, channels, order));
    }
    Crew crew(task);
    for (const auto& [subdir, files] : bySubdir) {
        crew.start([&meter, place = folder + '/' + subdir, files = files](const Task& member) {
            return Downloader(place, Downloader::Folder::Complete, meter).fetchAll(files, member);
        });
    }
    return crew.finish().and_then([&] { return solution; });
}

Result<> linkConda(const std::vector<CondaPackage>& packages, const QString& prefix, const LinkOptions& options,
                   const Workspace& workspace, const Task& task) {
    return micromambaIn(workspace).link(packages, workspace.condaPackages(), prefix, options, task);
}

} // namespace torchsetup
