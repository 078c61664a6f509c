#include "setup/wheel_supply.h"

#include "base/files.h"
#include "base/platform.h"
#include "catalog/packages.h"
#include "formats/wheel_name.h"
#include "setup/fastest_sources.h"
#include "sources/ranking.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

// The mirrors of PyPI keep its layout: packages/ beside simple/.
RemoteFile remoteFileOf(const NeededWheel& wheel, const std::vector<Mirror>& indexes, size_t asked) {
    RemoteFile file{.name = wheel.name, .sha256 = wheel.sha256};
    if (wheel.url.isLocalFile()) {
        file.localCopy = wheel.url.toLocalFile();
        return file;
    }
    const QString path = wheel.url.path(QUrl::FullyEncoded);
    // It may come from an index or an address that the project names.
    if (indexes.empty()) {
        file.mirrors.push_back({wheel.url.host(), wheel.url});
    }
    for (size_t index = asked; index < indexes.size(); ++index) {
        if (Mirror mirror = indexes[index]; index == asked || path.contains("/packages/")) {
            mirror.url = index == asked ? wheel.url
                                        : mirror.url.resolved(QUrl("../../packages/" + path.section("/packages/", -1)));
            file.mirrors.push_back(mirror);
        }
    }
    return file;
}

// So that the large ones are unpacked while the rest download. Only compiled wheels are large enough to ask about.
std::vector<RemoteFile> largestFirst(std::vector<RemoteFile> files, const QString& cache, const Task& task) {
    for (RemoteFile& file : files) {
        if (!file.mirrors.empty() && !file.name.endsWith("-any.whl") && !QFile::exists(cache + '/' + file.name)) {
            file.size = checkPresence({file.mirrors.front()}, task).size;
        }
    }
    std::ranges::stable_sort(files, std::greater(), &RemoteFile::size);
    return files;
}

// Only a preference: a pin on such a NumPy, or a folder that holds no other, still gets it.
Result<std::vector<NeededWheel>> listAvoidingCrashingNumpy(const Pip& pip, WheelQuery query, const Task& task) {
    const CrashingNumpy& crashing = packageFacts().crashingNumpy;
    const auto crashes = [&](const NeededWheel& wheel) {
        const auto name = WheelName::parse(wheel.name);
        return name && name->project == "numpy" &&
               crashing.includes(name->version, query.target ? query.target->first : hostOs);
    };
    const auto newest = pip.listWheels(query, task);
    if (!newest || std::ranges::none_of(*newest, crashes)) {
        return newest;
    }
    query.requirements << crashing.requirementToAvoid();
    query.options << "--only-binary=numpy";
    const auto older = pip.listWheels(query, task);
    return older || older.error().isCancelled() ? older : newest;
}

} // namespace

WheelSupply::WheelSupply(std::vector<RemoteFile> torchWheels, SourceList sources, const Workspace& workspace,
                         DownloadMeter& meter)
    : torchWheels_(std::move(torchWheels)), sources_(std::move(sources)), workspace_(workspace), meter_(meter),
      folder_(workspace.wheels()) {}

void WheelSupply::allowExtras(const QStringList& indexOptions) {
    settings_.options = indexOptions;
    settings_.allowsSources = true;
}

void WheelSupply::gatherFor(const Build& build, const QString& folder) {
    settings_.target = {build.os, build.python};
    folder_ = folder;
}

Result<> WheelSupply::fetchTorch(const Task& task) {
    return fetchOthers(torchWheels_, task);
}

Result<> WheelSupply::fetchOthers(const std::vector<RemoteFile>& files, const Task& task) {
    return Downloader(folder_, settings_.target ? Downloader::Folder::Complete : Downloader::Folder::Ours, meter_)
        .fetchAll(files, task, [this](const QString& path) {
            const std::scoped_lock lock(mutex_);
            landed_ << path;
            changed_.notify_all();
        });
}

Result<QStringList> WheelSupply::landedAfter(qsizetype taken, const Task& task) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, task.stop, [&] { return landed_.size() > taken; })) {
        return cancelled();
    }
    return landed_.mid(taken);
}

Result<QString> WheelSupply::waitFor(const QString& name, const Task& task) {
    const auto landedPath = [&] {
        return std::ranges::find(landed_, name, [](const QString& path) { return QFileInfo(path).fileName(); });
    };
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, task.stop, [&] { return landedPath() != landed_.end(); })) {
        return cancelled();
    }
    return *landedPath();
}

// The zip directory and the metadata of torch's largest wheels fit in this.
std::optional<WheelSample> WheelSupply::sampleTail(const RemoteFile& wheel, const Task& task) const {
    constexpr qint64 tailBytes = 3 * mebibyte;
    if (!wheel.size || Downloader::bytesMissing(wheel, folder_) < 10 * tailBytes) {
        return std::nullopt;
    }
    const WheelSample sample{wheel.name, workspace_.temporary() + '/' + wheel.name + ".tail", *wheel.size};
    for (const Mirror& mirror : wheel.mirrors) {
        HostShare share(mirror);
        while (!share.tryTake() && task.sleep(std::chrono::milliseconds(10))) {
        }
        const Reply reply = httpGet(mirror.url, task, ByteRange{*wheel.size - tailBytes, *wheel.size});
        if (reply.head.status == 206 && reply.body.size() == tailBytes && writeFile(sample.path, reply.body)) {
            return sample;
        }
    }
    return std::nullopt;
}

Result<std::vector<WheelSample>> WheelSupply::sampleWheels(bool wholeOnly, const Task& task) {
    std::vector<WheelSample> samples;
    for (const RemoteFile& wheel : torchWheels_) {
        if (const auto tail = wholeOnly ? std::nullopt : sampleTail(wheel, task)) {
            samples.push_back(*tail);
            continue;
        }
        const auto path = waitFor(wheel.name, task);
        if (!path) {
            return failureOf(path);
        }
        samples.push_back({wheel.name, *path, QFileInfo(*path).size()});
    }
    return samples;
}

// pip goes by the name, so a file that a browser has renamed is copied. torch's own do not come through pip.
Result<QStringList> WheelSupply::localWheels() const {
    QStringList paths;
    for (const Source& source : sources_.torch) {
        for (const WheelLink& link : source.wheels) {
            const QString copy = workspace_.temporary() + "/renamed/" + link.fileName;
            if (link.url.fileName() == link.fileName) {
                paths << link.url.toLocalFile();
            } else if (link.wheel.project != "torch") {
                if (const auto copied = QFile::exists(copy) ? Result<>() : copyFile(link.url.toLocalFile(), copy);
                    !copied) {
                    return failureOf(copied);
                }
                paths << copy;
            }
        }
    }
    return paths;
}

Result<std::vector<RemoteFile>> WheelSupply::filesFor(const std::vector<NeededWheel>& wheels, const Pip& pip,
                                                      const WheelQuery& query, size_t asked, const Task& task) const {
    std::vector<RemoteFile> files;
    for (const NeededWheel& wheel : wheels) {
        if (!wheel.name.isEmpty()) {
            files.push_back(remoteFileOf(wheel, indexes_.value_or(std::vector<Mirror>()), asked));
            continue;
        }
        const auto built = pip.buildWheel(wheel.url, query, task);
        if (!built) {
            return failureOf(built);
        }
        files.push_back({.name = QFileInfo(*built).fileName(), .localCopy = *built});
    }
    return largestFirst(files, folder_, task);
}

Result<std::vector<RemoteFile>> WheelSupply::askPip(const Environment& environment, WheelQuery query,
                                                    const Task& task) {
    const auto indexes =
        indexes_ ? *indexes_ : indexes_.emplace(rankIndexes(sources_.pypi, environment.python(), task));
    const auto local = localWheels();
    if (!local) {
        return failureOf(local);
    }
    query.folders = *local + (indexes.empty() ? QStringList{workspace_.wheels()} : QStringList());
    query.cache = folder_;
    query.options = settings_.options;
    query.allowsSources = settings_.allowsSources;
    query.target = settings_.target;
    const Pip pip(environment, workspace_.temporary());
    std::optional<Error> firstError;
    const size_t end = workingIndex_ ? *workingIndex_ + 1 : std::max<size_t>(indexes.size(), 1);
    for (size_t asked = workingIndex_.value_or(0); asked < end; ++asked) {
        query.index = indexes.empty() ? QUrl() : indexUrlOf(indexes[asked]);
        const auto needed = listAvoidingCrashingNumpy(pip, query, task);
        if (needed) {
            workingIndex_ = asked;
            return filesFor(*needed, pip, query, asked, task);
        }
        if (needed.error().code != "step-failed") {
            return failureOf(needed);
        }
        firstError = firstError.value_or(needed.error());
    }
    return Failed(firstError.value_or(Error()));
}

Result<std::vector<RemoteFile>> WheelSupply::listDependencies(const Environment& environment,
                                                              const QStringList& requirements, const Task& task) {
    const auto list = [&](bool wholeOnly) {
        return sampleWheels(wholeOnly, task).and_then([&](const std::vector<WheelSample>& samples) {
            return askPip(environment, {.wheels = samples, .requirements = requirements}, task);
        });
    };
    if (torchWheels_.empty() && requirements.isEmpty()) {
        return {};
    }
    const auto early = list(false);
    return !early && early.error().code == sampleTooShort ? list(true) : early;
}

Result<std::vector<RemoteFile>> WheelSupply::listAgain(const Environment& environment, const QStringList& requirements,
                                                       const Task& task) {
    if (requirements.isEmpty()) {
        return {};
    }
    return askPip(environment, {.requirements = requirements, .reinstall = true}, task);
}

} // namespace torchsetup
