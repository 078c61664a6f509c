#include "download/range_fetcher.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

using enum Spell::End;
using namespace std::chrono_literals;

constexpr qint64 endless = std::numeric_limits<qint64>::max();

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

QString addressOf(const Mirror& mirror) {
    return withoutCredentials(mirror.url.toString(QUrl::RemoveUserInfo));
}

RangeFetcher::RangeFetcher(Setting setting, PartialFile& file, Connections& connections, DownloadMeter& meter)
    : setting_(std::move(setting)), address_(addressOf(setting_.mirror)), file_(file), connections_(connections),
      meter_(meter), share_(setting_.mirror) {}

Result<Spell> RangeFetcher::run(const Task& task) {
    const QString name = QFileInfo(file_.path()).completeBaseName();
    resetClocks();
    while (!outcome_) {
        waitWhilePaused(task);
        if (task.isCancelled()) {
            return cancelled();
        }
        openLanes();
        connections_.poll();
        reapLanes();
        if (file_.record().size) {
            meter_.update(name, file_.record().held.bytes(), *file_.record().size, setting_.mirror.name);
        }
        if (file_.isComplete()) {
            return Spell{Complete};
        }
        if (received_ > 0) {
            setting_.pacer.observe(now(), received_, latency_);
            dropLaggards();
            watchSpeed();
        }
        if (!outcome_ && now() - lastProgressAt_ > setting_.stallSeconds) {
            return Spell{Faltered, Text::tr("it stopped sending")};
        }
    }
    return *outcome_;
}

void RangeFetcher::resetClocks() {
    lastProgressAt_ = lastReviewAt_ = speedWindowStart_ = now();
    receivedAtWindowStart_ = received_;
    setting_.pacer.forgetMeasurement();
}

void RangeFetcher::waitWhilePaused(const Task& task) {
    if (task.isPaused()) {
        for (auto lane = lanes_.begin(); lane != lanes_.end();) {
            lane = close(lane);
        }
        while (task.isPaused() && task.sleep(50ms)) {
        }
        resetClocks();
    }
}

void RangeFetcher::openLanes() {
    // One connection until the mirror has shown that it has this file and honours ranges.
    const size_t wanted = received_ > 0 && !isOneStream_ ? static_cast<size_t>(setting_.pacer.wanted()) : 1;
    while (lanes_.size() < wanted && now() >= holdUntil_) {
        const ByteRange range = nextRange();
        if (range.length() == 0) {
            break;
        }
        if (!share_.tryTake()) {
            // Waiting for our turn at the host is not its stall.
            if (lanes_.empty()) {
                resetClocks();
            }
            break;
        }
        Lane& lane = lanes_.emplace_back();
        lane.remaining = range;
        lane.transfer.emplace(connections_, setting_.mirror.url, range,
                              [this, &lane](QByteArrayView bytes) { return receive(lane, bytes); });
        lane.startedAt = now();
    }
}

ByteRange RangeFetcher::nextRange() const {
    Spans taken = file_.record().held;
    for (const Lane& lane : lanes_) {
        taken.add(lane.remaining);
    }
    const qint64 size = file_.record().size.value_or(endless);
    const ByteRange gap = taken.firstGap(size);
    qint64 length = mebibyte;
    if (laneSpeed_ > 0) {
        // A few seconds' worth, so that the wait between requests costs little; less near the end, so that all
        // connections finish together.
        const auto worth = [&](double seconds) { return static_cast<qint64>(laneSpeed_ * seconds); };
        const qint64 evenShare = (size - taken.bytes()) / (qint64{2} * setting_.mirror.connections);
        length = std::max(std::min(worth(4), evenShare), worth(4 * latency_));
        length = std::clamp(length, 256 * kibibyte, 32 * mebibyte);
    }
    return {gap.begin, gap.begin + std::min(length, gap.length())};
}

bool RangeFetcher::receive(Lane& lane, QByteArrayView bytes) {
    if (outcome_ || !lane.transfer) {
        return false;
    }
    if (!lane.firstByteAt) {
        const ResponseHead head = lane.transfer->head();
        if (const auto spell = vet(lane, head, bytes)) {
            outcome_ = *spell;
            return false;
        }
        if (const auto roomy = received_ == 0
                                   ? checkSpace(file_.path(), head.fileSize.value_or(0) - file_.record().held.bytes())
                                   : Result<>();
            !roomy) {
            outcome_ = failureOf(roomy);
            return false;
        }
        file_.describe(head.fileSize, address_, head.validator);
        lane.remaining.end = std::min(lane.remaining.end, file_.record().size.value_or(endless));
        lane.firstByteAt = now();
        const double waited = now() - lane.startedAt;
        latency_ = latency_ == 0 ? waited : 0.7 * latency_ + 0.3 * waited;
    }
    // A server may send more than was asked for.
    const QByteArrayView wanted = bytes.first(std::min<qint64>(bytes.size(), lane.remaining.length()));
    if (const auto written = file_.write(lane.remaining.begin, wanted, address_); !written) {
        outcome_ = failureOf(written);
        return false;
    }
    lane.remaining.begin += wanted.size();
    lane.received += wanted.size();
    received_ += wanted.size();
    meter_.countReceived(wanted.size());
    lastProgressAt_ = now();
    failuresInRow_ = 0;
    return wanted.size() == bytes.size();
}

std::optional<Spell> RangeFetcher::vet(Lane& lane, const ResponseHead& head, QByteArrayView firstBytes) {
    const ResumeRecord& record = file_.record();
    if (head.isHtml || (head.firstByte == 0 && startsLikeHtml(firstBytes))) {
        return Spell{Refused, Text::tr("it sent a web page in place of the file")};
    }
    // Where the hash is known it decides, since the servers behind one address may each have their own ETag.
    const bool hasChanged =
        record.sha256.isEmpty() && record.validators.value(address_, head.validator) != head.validator;
    if (hasChanged || (record.size && head.fileSize && record.size != head.fileSize)) {
        return Spell{OtherFile, Text::tr("its file differs from the part that was downloaded")};
    }
    if (head.status == 200) {
        if (record.held.bytes() > 0) {
            return Spell{IgnoresRange, Text::tr("it cannot continue a download")};
        }
        isOneStream_ = true;
        lane.remaining = {0, endless};
    } else if (head.firstByte != lane.remaining.begin || !head.fileSize || head.fileSize <= head.firstByte) {
        return Spell{Refused, Text::tr("it sent the wrong part of the file")};
    }
    return std::nullopt;
}

RangeFetcher::Lanes::iterator RangeFetcher::close(Lanes::iterator lane) {
    share_.giveBack();
    return lanes_.erase(lane);
}

void RangeFetcher::reapLanes() {
    for (auto lane = lanes_.begin(); lane != lanes_.end() && !outcome_;) {
        const std::optional<Transfer>& transfer = lane->transfer;
        if (!transfer || !transfer->isOver()) {
            ++lane;
            continue;
        }
        // What a cut connection left undone is simply the next gap.
        if (lane->received == 0) {
            noteFailure(*transfer);
        } else {
            laneSpeed_ = static_cast<double>(lane->received) / std::max(now() - lane->startedAt, 1e-3);
            if (!file_.record().size && transfer->succeeded()) {
                file_.describe(lane->received, address_, transfer->head().validator);
            }
        }
        lane = close(lane);
    }
}

void RangeFetcher::noteFailure(const Transfer& transfer) {
    const ResponseHead head = transfer.head();
    const QString why = transfer.whyItFailed();
    const int others = static_cast<int>(lanes_.size()) - 1;
    const auto retryAfter = std::min(head.retryAfter, 60s);
    if (transfer.hadBadCertificate()) {
        outcome_ = Spell{BadCertificate, why};
    } else if (head.status == 416) {
        outcome_ = Spell{file_.record().held.bytes() > 0 ? OtherFile : Refused, why};
    } else if (others > 0) {
        setting_.pacer.backOff(now(), others);
    } else if (head.saysNotHere() && (received_ == 0 || failuresInRow_ > 0)) {
        outcome_ = Spell{Refused, why};
    } else if (++failuresInRow_ > 2 || retryAfter > 0s) {
        outcome_ = Spell{Faltered, why, retryAfter, head.status != 0};
    } else {
        holdUntil_ = now() + 0.1 * failuresInRow_;
    }
}

// Closing a slow connection hands what it had left to the next free one.
void RangeFetcher::dropLaggards() {
    const double interval = now() - lastReviewAt_;
    if (isOneStream_ || interval < std::max(0.5, 4 * latency_)) {
        return;
    }
    const auto speedOf = [&](const Lane& lane) {
        return static_cast<double>(lane.received - lane.receivedAtLastReview) / interval;
    };
    double fastest = laneSpeed_;
    for (const Lane& lane : lanes_) {
        fastest = std::max(fastest, speedOf(lane));
    }
    for (auto lane = lanes_.begin(); lane != lanes_.end();) {
        const double speed = speedOf(*lane);
        const bool endsSoon = static_cast<double>(lane->remaining.length()) < speed * interval;
        if (lane->startedAt <= lastReviewAt_ && speed < fastest / 5 && !endsSoon) {
            lane = close(lane);
        } else {
            lane->receivedAtLastReview = lane->received;
            ++lane;
        }
    }
    // If the whole link has slowed, the old speed must not condemn every new connection, nor before it can answer.
    if (lanes_.empty()) {
        laneSpeed_ /= 8;
        latency_ = std::max(latency_, interval / 2);
    }
    lastReviewAt_ = now();
}

void RangeFetcher::watchSpeed() {
    constexpr double windowSeconds = 5;
    if (const double elapsed = now() - speedWindowStart_; elapsed >= windowSeconds && !outcome_) {
        recentSpeed_ = static_cast<double>(received_ - receivedAtWindowStart_) / elapsed;
        speedWindowStart_ = now();
        receivedAtWindowStart_ = received_;
        if (!isOneStream_ && recentSpeed_ < setting_.rivalBytesPerSecond / 4) {
            outcome_ = Spell{Outpaced, Text::tr("it has become slow")};
        }
    }
}

} // namespace torchsetup
