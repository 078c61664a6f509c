#include "packages/wheel_solver.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/task_group.h"
#include "catalog/packages.h"
#include "download/downloader.h"
#include "packaging/wheel_name.h"
#include "sources/fastest_sources.h"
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
    constexpr size_t atOnce = 2; // the fewest connections that any mirror allows
    files = parallelMap(files, atOnce, [&](RemoteFile file) {
        if (!file.mirrors.empty() && !file.name.endsWith("-any.whl") && !QFile::exists(cache + '/' + file.name)) {
            file.size = checkPresence({file.mirrors.front()}, task).size;
        }
        return file;
    });
    std::ranges::stable_sort(files, std::greater(), &RemoteFile::size);
    return files;
}

// Only a preference: a pin on such a NumPy, or a folder that holds no other, still gets it.
Result<std::vector<NeededWheel>> listAvoidingCrashingNumpy(const Pip& pip, WheelQuery query,
                                                           const CrashingNumpy& crashing, const Task& task) {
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

WheelSolver::WheelSolver(Settings settings, const Catalog& catalog, const Cache& cache, WheelQueue& queue,
                         IndexChoice& indexes)
    : settings_(std::move(settings)), catalog_(catalog), cache_(cache), queue_(queue), indexes_(indexes) {}

// The zip directory and the metadata of torch's largest wheels fit in this.
std::optional<WheelTail> WheelSolver::fetchTail(const RemoteFile& wheel, const Task& task) const {
    constexpr qint64 tailBytes = 3 * mebibyte;
    if (!wheel.size || Downloader::bytesMissing(wheel, settings_.folder) < 10 * tailBytes) {
        return std::nullopt;
    }
    const WheelTail sample{wheel.name, cache_.temporary() + '/' + wheel.name + ".tail", *wheel.size};
    for (const Mirror& mirror : wheel.mirrors) {
        HostConnectionLimit share(mirror);
        while (!share.tryTake() && task.sleep(std::chrono::milliseconds(10))) {
        }
        const Reply reply = httpGet(mirror.url, task, ByteRange{*wheel.size - tailBytes, *wheel.size});
        if (reply.head.status == 206 && reply.body.size() == tailBytes && writeFile(sample.path, reply.body)) {
            return sample;
        }
    }
    return std::nullopt;
}

Result<std::vector<WheelTail>> WheelSolver::readTails(bool wholeOnly, const Task& task) const {
    std::vector<WheelTail> samples;
    for (const RemoteFile& wheel : settings_.torchWheels) {
        if (const auto tail = wholeOnly ? std::nullopt : fetchTail(wheel, task)) {
            samples.push_back(*tail);
            continue;
        }
        const auto path = queue_.waitFor(wheel.name, task);
        if (!path) {
            return failureOf(path);
        }
        samples.push_back({wheel.name, *path, QFileInfo(*path).size()});
    }
    return samples;
}

// pip goes by the name, so a file that a browser has renamed is copied. torch's own do not come through pip.
Result<QStringList> WheelSolver::localWheels() const {
    QStringList paths;
    for (const Source& source : settings_.sources.torch) {
        for (const WheelLink& link : source.wheels) {
            const QString copy = cache_.temporary() + "/renamed/" + link.fileName;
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

Result<std::vector<RemoteFile>> WheelSolver::filesFor(const std::vector<NeededWheel>& wheels, const Pip& pip,
                                                      const WheelQuery& query, size_t asked, const Task& task) const {
    std::vector<RemoteFile> files;
    for (const NeededWheel& wheel : wheels) {
        if (!wheel.name.isEmpty()) {
            files.push_back(remoteFileOf(wheel, indexes_.ranked.value_or(std::vector<Mirror>()), asked));
            continue;
        }
        const auto built = pip.buildWheel(wheel.url, query, task);
        if (!built) {
            return failureOf(built);
        }
        files.push_back({.name = QFileInfo(*built).fileName(), .localCopy = *built});
    }
    return largestFirst(files, settings_.folder, task);
}

Result<std::vector<RemoteFile>> WheelSolver::askPip(WheelQuery query, const Task& task) const {
    if (!indexes_.ranked) {
        indexes_.ranked = rankIndexes(settings_.sources.pypi, task);
    }
    const std::vector<Mirror> indexes = *indexes_.ranked;
    const auto local = localWheels();
    if (!local) {
        return failureOf(local);
    }
    query.folders = *local + (indexes.empty() ? QStringList{cache_.wheels()} : QStringList());
    query.cache = settings_.folder;
    query.options = settings_.extraIndexes.value_or(QStringList());
    query.allowsSources = settings_.extraIndexes.has_value();
    query.target = settings_.target;
    const Pip pip(settings_.environment, cache_.temporary());
    std::optional<Error> firstError;
    const size_t end = indexes_.working ? *indexes_.working + 1 : std::max<size_t>(indexes.size(), 1);
    for (size_t asked = indexes_.working.value_or(0); asked < end; ++asked) {
        query.index = indexes.empty() ? QUrl() : indexUrlOf(indexes[asked]);
        const auto needed = listAvoidingCrashingNumpy(pip, query, catalog_.packages.crashingNumpy, task);
        if (needed) {
            indexes_.working = asked;
            return filesFor(*needed, pip, query, asked, task);
        }
        if (needed.error().code != codes::toolFailed) {
            return failureOf(needed);
        }
        firstError = firstError.value_or(needed.error());
    }
    return Failed(firstError.value_or(Error()));
}

Result<std::vector<RemoteFile>> WheelSolver::listDependencies(const QStringList& requirements, const Task& task) const {
    const auto list = [&](bool wholeOnly) {
        return readTails(wholeOnly, task).and_then([&](const std::vector<WheelTail>& samples) {
            return askPip({.wheels = samples, .requirements = requirements}, task);
        });
    };
    if (settings_.torchWheels.empty() && requirements.isEmpty()) {
        return {};
    }
    const auto early = list(false);
    return !early && early.error().code == sampleTooShort ? list(true) : early;
}

Result<std::vector<RemoteFile>> WheelSolver::listAgain(const QStringList& requirements, const Task& task) const {
    if (requirements.isEmpty()) {
        return {};
    }
    return askPip({.requirements = requirements, .reinstall = true}, task);
}

} // namespace torchsetup
