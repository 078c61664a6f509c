#include "packages/conda/conda_fetcher.h"

#include "base/files.h"
#include "base/task_group.h"
#include "base/text.h"
#include "base/try.h"
#include "download/downloader.h"
#include "sources/ranking.h"

#include <map>

namespace torchsetup {
namespace {

Suggestion useVenv() {
    return {Text::tr("Use a venv, made from a Python that you have."), "env", "venv"};
}

Micromamba micromambaIn(const Cache& cache) {
    return {cache.micromambaRoot(), cache.unpackedConda(), cache.temporary()};
}

// The ranked mirrors of one channel, with the one that is solved on first.
using RankedChannel = std::vector<Mirror>;

QString channelAddress(const Mirror& mirror) {
    return mirror.url.resolved(QUrl("..")).toString(QUrl::StripTrailingSlash | QUrl::FullyEncoded);
}

RemoteFile remoteFileOf(const CondaPackage& package, const std::vector<RankedChannel>& channels,
                        const CondaSpecSet& specSet) {
    RemoteFile file{
        package.fileName, {}, package.sha256, package.size > 0 ? std::optional(package.size) : std::nullopt};
    if (package.url.isLocalFile()) {
        const auto own = std::ranges::find(specSet.files, package.fileName, &LocalFile::name);
        file.localCopy = own != specSet.files.end() ? own->path : package.url.toLocalFile();
        return file;
    }
    if (specSet.query.offline) {
        return file;
    }
    for (const RankedChannel& channel : channels) {
        if (package.url.path().startsWith(QUrl(channelAddress(channel.front()) + '/').path()) &&
            package.url.port() == channel.front().url.port()) {
            for (Mirror mirror : channel) {
                mirror.url = fileUrlIn(QUrl(channelAddress(mirror)), package.subdir + '/' + package.fileName);
                file.mirrors.push_back(mirror);
            }
            return file;
        }
    }
    file.mirrors.push_back({package.url.host(), package.url});
    return file;
}

// Only an index: the packages are fetched from where the user has them.
Result<QString> writeLocalChannel(const CondaSpecSet& specSet, const QString& folder) {
    for (const QString& subdir : {condaSubdir(specSet.query.os), QString("noarch")}) {
        Json index{{"info", {{"subdir", subdir}}}, {"packages", Json::object()}, {"packages.conda", Json::object()}};
        for (const LocalFile& file : specSet.files) {
            if (textField(file.condaIndex, "subdir") == subdir) {
                index[file.name.endsWith(".conda") ? "packages.conda" : "packages"][file.name.toStdString()] =
                    file.condaIndex;
            }
        }
        TRY(writeFileAndFolders(folder + '/' + subdir + "/repodata.json", jsonBytes(index)));
    }
    return QUrl::fromLocalFile(folder).toString();
}

// Tries each mirror in turn, and leaves in `channels` the order that worked.
Result<CondaSolution> solveOnMirrors(const CondaSpecSet& specSet, std::vector<RankedChannel>& channels,
                                     const Cache& cache, const Task& task) {
    CondaQuery local = specSet.query;
    if (!specSet.files.empty()) {
        const auto channel = writeLocalChannel(specSet, cache.temporary() + "/channel");
        if (!channel) {
            return failureOf(channel);
        }
        local.channels << *channel;
    }
    for (const LocalFile& file : specSet.files) {
        local.specs << textField(file.condaIndex, "name") + "==" + file.version + '=' +
                           textField(file.condaIndex, "build");
    }
    Result<CondaSolution> solution =
        suggesting(suggesting(fail("no-source", Text::tr("There is no conda channel to take Python from."), {}),
                              {Text::tr("Name a conda channel."), "conda-channel"}),
                   useVenv());
    const size_t attempts = channels.empty() ? 0 : std::ranges::max(channels, {}, &RankedChannel::size).size();
    const auto isOpen = [&] { return !solution && !solution.error().isCancelled(); };
    for (size_t attempt = 0; attempt < attempts && isOpen(); ++attempt) {
        CondaQuery query = local;
        for (RankedChannel& channel : channels) {
            std::ranges::rotate(channel, channel.begin() + (attempt > 0 ? 1 : 0));
            query.channels << channelAddress(channel.front());
        }
        solution = micromambaIn(cache).solve(query, task);
    }
    // The user's files may be all that is needed.
    if (isOpen() && !specSet.files.empty() && (channels.empty() || specSet.query.offline)) {
        return micromambaIn(cache).solve(local, task);
    }
    return solution;
}

QStringList channelSpecs(const Build& build) {
    const auto cuda = build.accelerator.cuda();
    // By its build string, or conda-forge's package of the same name, or the CPU build, would do as well.
    QStringList specs{"pytorch==" + build.release.text() + "=py3*" + (cuda ? "cuda" + cuda->text() : "cpu") + '*',
                      build.channelPackage + (cuda ? '=' + cuda->text() : QString())};
    for (const QString& package : build.packageNames().mid(1)) {
        specs << package + "==" + publicVersion(build.versionOf(package));
    }
    // These builds call a function that MKL 2024.1 removed.
    return build.release < Version(2, 4) ? specs << "mkl<2024.1" : specs;
}

// conda-forge has its own set of releases and CUDA versions.
QStringList forgeSpecs(const Build& build, const std::optional<Version>& askedTorch, const Catalog& catalog) {
    const auto cuda = build.computesOn == Accelerator::Kind::Cuda ? build.accelerator.cuda() : std::nullopt;
    const QString versions =
        askedTorch ? askedTorch->text() + ".*" : '>' + catalog.lastChannelRelease.text() + ",<=" + build.release.text();
    QStringList specs = build.packageNames().mid(1);
    specs.prepend(QString("pytorch[version='%1',build='%2*']").arg(versions, cuda ? "cuda" : "cpu"));
    return cuda ? specs << QString("cuda-version=%1").arg(cuda->part(0)) : specs;
}

} // namespace

CondaSpecSet pythonSpecs(const Version& python, const SourceList& sources, bool offline) {
    return {{.specs = {"python=" + python.text(), "pip"}, .offline = offline}, {sources.conda}};
}

void addTorchTo(CondaSpecSet& specSet, const Build& build, const std::optional<Version>& askedTorch,
                const SourceList& sources, const Catalog& catalog) {
    specSet.query.specs << "numpy" + build.numpyBound;
    const bool isOnChannel = !build.channelPackage.isEmpty();
    if (std::ranges::count(specSet.files, "torch", &LocalFile::project) == 0) {
        specSet.query.specs << (isOnChannel ? channelSpecs(build) : forgeSpecs(build, askedTorch, catalog));
    }
    if (isOnChannel) {
        specSet.channels.insert(specSet.channels.begin(),
                                {sources.condaPytorch,
                                 build.channelPackage == "pytorch-cuda" ? sources.condaNvidia : std::vector<Source>()});
    }
}

std::vector<Mirror> rankChannels(const std::vector<Source>& mirrors, const Cache& cache, const Task& task) {
    std::vector<Mirror> ranked;
    for (const Source& source : mirrors) {
        ranked.push_back(
            {source.name,
             fileUrlIn(micromambaIn(cache).channelUrl(source.address, task), condaSubdir() + "/repodata.json.zst"),
             source.connections});
    }
    return rankBySpeed(ranked, task);
}

Result<CondaSolution> fetchConda(const CondaSpecSet& specSet, const QString& folder, const Cache& cache,
                                 DownloadMeter& meter, const Task& task) {
    if (Micromamba::locate().isEmpty()) {
        const QString hint = hostOs == Os::Windows
                                 ? Text::tr("Install Torch Setup again; an antivirus program may have removed it.")
                                 : Text::tr("Put micromamba on PATH.");
        return suggesting(
            fail("no-micromamba", Text::tr("micromamba, which makes conda environments, was not found."), hint),
            useVenv());
    }
    std::vector<RankedChannel> channels;
    for (const std::vector<Source>& mirrors : specSet.channels) {
        if (!mirrors.empty()) {
            channels.push_back(
                rankChannels(specSet.query.offline ? std::vector{mirrors.front()} : mirrors, cache, task));
        }
    }
    const auto solution = solveOnMirrors(specSet, channels, cache, task);
    std::map<QString, std::vector<RemoteFile>> bySubdir;
    for (const CondaPackage& package : solution.value_or(CondaSolution()).packages) {
        bySubdir[package.subdir].push_back(remoteFileOf(package, channels, specSet));
    }
    TaskGroup group(task);
    for (const auto& [subdir, files] : bySubdir) {
        group.start([&meter, place = folder + '/' + subdir, files = files](const Task& shared) {
            return Downloader(place, Downloader::Destination::Complete, meter).fetchAll(files, shared);
        });
    }
    return group.finish().and_then([&] { return solution; });
}

Result<> linkConda(const std::vector<CondaPackage>& packages, const QString& prefix, const LinkOptions& options,
                   const Cache& cache, const Task& task) {
    return micromambaIn(cache).link(packages, cache.condaPackages(), prefix, options, task);
}

} // namespace torchsetup
