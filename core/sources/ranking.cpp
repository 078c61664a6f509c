#include "sources/ranking.h"

#include "base/platform.h"
#include "download/http.h"

#include <QElapsedTimer>

#include <list>

namespace torchsetup {
namespace {

struct Sample {
    qint64 bytes = 0;
    double seconds = 0;
    bool isOver = false;
    bool isWhole = false;
    ResponseHead head;
};

// Ends soon after the first mirror has delivered, so that a blocked one costs no time.
std::vector<Sample> race(const std::vector<Mirror>& mirrors, qint64 length, double grace, const Task& task) {
    constexpr double longestSeconds = 5;
    std::vector<Sample> samples(mirrors.size());
    Connections connections;
    std::list<Transfer> transfers;
    for (size_t index = 0; index < mirrors.size(); ++index) {
        transfers.emplace_back(connections, mirrors[index].url, ByteRange{0, length},
                               [&sample = samples[index], length](QByteArrayView bytes) {
                                   return (sample.bytes += bytes.size()) <= length;
                               });
    }
    QElapsedTimer clock;
    clock.start();
    double deadline = longestSeconds;
    for (double elapsed = 0;
         elapsed < deadline && !task.isCancelled() && !std::ranges::all_of(samples, &Sample::isOver);) {
        connections.poll();
        elapsed = static_cast<double>(clock.nsecsElapsed()) / 1e9;
        auto sample = samples.begin();
        for (const Transfer& transfer : transfers) {
            if (!sample->isOver) {
                *sample = {sample->bytes, elapsed, transfer.isOver(), transfer.succeeded() || sample->bytes >= length,
                           transfer.head()};
                deadline = sample->isWhole && !sample->head.isHtml ? std::min(deadline, elapsed * grace) : deadline;
            }
            ++sample;
        }
    }
    return samples;
}

} // namespace

std::vector<Mirror> rankBySpeed(std::vector<Mirror> mirrors, const Task& task) {
    if (mirrors.size() > 1) {
        const auto samples = race(mirrors, 512 * kibibyte, 1.5, task);
        for (size_t index = 0; index < mirrors.size(); ++index) {
            mirrors[index].bytesPerSecond =
                static_cast<double>(samples[index].bytes) / std::max(samples[index].seconds, 1e-3);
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
    Presence presence{.isAbsent = true};
    for (const Sample& sample : race(mirrors, 1, 1, task)) {
        if (sample.head.isSuccess() && !sample.head.isHtml && !presence.size) {
            presence.size = sample.head.fileSize;
        }
        presence.isAbsent = presence.isAbsent && sample.head.saysNotHere();
    }
    return presence;
}

} // namespace torchsetup
