#include "setup/wheel_supply.h"

#include "base/files.h"
#include "base/platform.h"
#include "python/base_python.h"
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

} // namespace

std::vector<RemoteFile> rankedWheels(std::vector<RemoteFile> wheels, const QString& folder, const Task& task) {
    if (!wheels.empty() && (!wheels.front().size || Downloader::bytesMissing(wheels.front(), folder) > 0)) {
        const auto ranked = rankBySpeed(wheels.front().mirrors, task);
        for (RemoteFile& wheel : wheels) {
            applyRanking(ranked, wheel.mirrors);
        }
    }
    return wheels;
}

WheelSupply::WheelSupply(std::vector<RemoteFile> torchWheels, SourceList sources, bool offline,
                         const Workspace& workspace, DownloadMeter& meter)
    : torchWheels_(std::move(torchWheels)), sources_(std::move(sources)), offline_(offline), workspace_(workspace),
      meter_(meter) {}

Result<> WheelSupply::fetchTorch(const Task& task) {
    return fetchOthers(torchWheels_, task);
}

Result<> WheelSupply::fetchOthers(const std::vector<RemoteFile>& files, const Task& task) {
    return Downloader(workspace_.wheels(), Downloader::Folder::Ours, meter_)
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
    if (!wheel.size || Downloader::bytesMissing(wheel, workspace_.wheels()) < 10 * tailBytes) {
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

// Each index as a mirror of its page for NumPy, which is large enough to measure, fastest first.
std::vector<Mirror> WheelSupply::rankIndexes(const Environment& environment, const Task& task) const {
    std::vector<Mirror> indexes;
    for (const Source& source : offline_ ? std::vector<Source>() : sources_.pypi) {
        const QString address = source.isPypi() ? pipDefaultIndex(environment.python(), task) : source.address;
        indexes.push_back({source.name, QUrl(address + "/numpy/"), source.connections});
    }
    return rankBySpeed(indexes, task);
}

Result<std::vector<RemoteFile>> WheelSupply::askPip(const Environment& environment, WheelQuery query,
                                                    const Task& task) const {
    const auto indexes = rankIndexes(environment, task);
    query.cache = workspace_.wheels();
    for (const Source& source : sources_.torch) {
        if (!source.isUrl() && !source.isPypi()) {
            query.folders << source.address;
        }
    }
    if (indexes.empty()) {
        query.folders << workspace_.wheels();
    }
    std::optional<Error> firstError;
    for (size_t asked = 0; asked < std::max<size_t>(indexes.size(), 1); ++asked) {
        query.index = indexes.empty() ? QUrl() : indexes[asked].url.resolved(QUrl(".."));
        const auto needed = Pip(environment, workspace_.temporary()).listWheels(query, task);
        if (needed) {
            std::vector<RemoteFile> files;
            for (const NeededWheel& wheel : *needed) {
                files.push_back(remoteFileOf(wheel, indexes, asked));
            }
            return largestFirst(files, workspace_.wheels(), task);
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
