#include "sources/ranking.h"

#include "base/platform.h"
#include "download/http.h"

#include <QElapsedTimer>

#include <list>

namespace torchsetup {
namespace {

struct Sample {
    qint64 bytes = 0;
    QByteArray start;
    double seconds = 0;
    bool isOver = false;
    bool isGenuine = false; // so far, and no page in the file's place
    ResponseHead head;

    bool isUndecided() const { return !isOver && !isGenuine; }
};

// Ends soon after the first mirror has answered in full, so that a blocked one costs no time, unless it is awaited.
std::vector<Sample> race(const std::vector<Mirror>& mirrors, qint64 length, const QByteArray& mark, const Task& task,
                         const QString& awaited = {}) {
    std::vector<Sample> samples(mirrors.size());
    Connections connections;
    std::list<Transfer> transfers;
    for (size_t index = 0; index < mirrors.size(); ++index) {
        transfers.emplace_back(connections, mirrors[index].url, ByteRange{0, length},
                               [&sample = samples[index], length](QByteArrayView bytes) {
                                   sample.start.append(sample.bytes < 4 * kibibyte ? bytes : QByteArrayView());
                                   return (sample.bytes += bytes.size()) <= length;
                               });
    }
    QElapsedTimer clock;
    clock.start();
    double latest = 5;
    double deadline = latest;
    const auto awaitedAt = static_cast<size_t>(std::ranges::find(mirrors, awaited, &Mirror::name) - mirrors.begin());
    const auto end = [&] { return awaitedAt < samples.size() && samples[awaitedAt].isUndecided() ? latest : deadline; };
    for (double elapsed = 0;
         elapsed < end() && !task.isCancelled() && !std::ranges::all_of(samples, &Sample::isOver);) {
        const double paused = std::chrono::duration<double>(connections.poll()).count();
        latest += paused;
        deadline += paused;
        elapsed = static_cast<double>(clock.nsecsElapsed()) / 1e9;
        auto transfer = transfers.begin();
        for (auto sample = samples.begin(); sample != samples.end(); ++sample, ++transfer) {
            if (sample->isOver) {
                continue;
            }
            sample->seconds = elapsed;
            sample->isOver = transfer->isOver();
            sample->head = transfer->head();
            sample->isGenuine =
                sample->head.isSuccess() && (mark.isEmpty() ? !sample->head.isHtml && !startsLikeHtml(sample->start)
                                                            : sample->start.contains(mark));
            if (sample->isGenuine && (transfer->succeeded() || sample->bytes >= length)) {
                // One byte comes too soon for the others to confirm its size.
                deadline = std::min(deadline, length > 1 ? elapsed * 1.5 : elapsed + 0.2);
            } else if (sample->head.status == 404) {
                deadline = std::min(deadline, elapsed + 1);
            }
        }
    }
    return samples;
}

} // namespace

std::vector<Mirror> rankBySpeed(std::vector<Mirror> mirrors, const Task& task, const QByteArray& mark,
                                const QString& awaited) {
    if (mirrors.size() > 1) {
        const auto samples = race(mirrors, 512 * kibibyte, mark, task, awaited);
        for (size_t index = 0; index < mirrors.size(); ++index) {
            const Sample& sample = samples[index];
            mirrors[index].bytesPerSecond =
                sample.isGenuine ? static_cast<double>(sample.bytes) / std::max(sample.seconds, 1e-3) : 0;
            task.log(
                QString("%1: %2 kB/s").arg(mirrors[index].name).arg(qRound64(mirrors[index].bytesPerSecond / 1024)));
        }
        std::ranges::stable_sort(mirrors, std::greater(), &Mirror::bytesPerSecond);
    }
    return mirrors;
}

void applyRanking(const std::vector<Mirror>& ranked, std::vector<Mirror>& mirrors) {
    for (Mirror& mirror : mirrors) {
        const auto same = std::ranges::find(ranked, mirror.name, &Mirror::name);
        mirror.bytesPerSecond = same != ranked.end() ? same->bytesPerSecond : 0;
    }
    std::ranges::stable_sort(mirrors, std::greater(), &Mirror::bytesPerSecond);
}

Presence checkPresence(const std::vector<Mirror>& mirrors, const Task& task) {
    constexpr qint64 largestFile = 16 * gibibyte;
    Presence presence{.isAbsent = true};
    QList<qint64> sizes;
    const auto samples = race(mirrors, 1, {}, task);
    for (size_t index = 0; index < mirrors.size(); ++index) {
        const Sample& sample = samples[index];
        if (sample.isGenuine) {
            presence.holders << mirrors[index].name;
        }
        if (const qint64 size = sample.head.fileSize.value_or(0); sample.isGenuine && size > 0 && size < largestFile) {
            sizes << size;
        }
        presence.isAbsent = presence.isAbsent && sample.head.saysNotHere();
    }
    // A mirror may lie, so it takes a majority.
    const auto agreed = std::ranges::find_if(sizes, [&](qint64 size) { return 2 * sizes.count(size) > sizes.size(); });
    presence.size = agreed != sizes.end() ? std::optional(*agreed) : std::nullopt;
    return presence;
}

} // namespace torchsetup
