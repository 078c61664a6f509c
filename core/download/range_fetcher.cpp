#include "download/range_fetcher.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"

#include <QFileInfo>
#include <QtMath>

namespace torchsetup {
namespace {

using enum RangeAttempt::End;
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

Result<RangeAttempt> RangeFetcher::run(const Task& task) {
    const QString name = QFileInfo(file_.path()).completeBaseName();
    resetClocks();
    while (!outcome_) {
        waitWhilePaused(task);
        if (task.isCancelled()) {
            return cancelled();
        }
        openRequests();
        lastProgressAt_ += std::chrono::duration<double>(connections_.poll()).count();
        lastProgressAt_ = std::min(lastProgressAt_, now());
        reapRequests();
        if (file_.record().size) {
            meter_.update(name, file_.record().held.bytes(), *file_.record().size, setting_.mirror.name);
        }
        if (file_.isComplete()) {
            return RangeAttempt{Complete};
        }
        if (received_ > 0) {
            setting_.tuner.observe(now(), received_, latency_);
            dropLaggards();
            watchSpeed();
        }
        if (!outcome_ && now() - lastProgressAt_ > setting_.stallSeconds) {
            return stalled();
        }
        // Told to wait, and with nothing under way: another mirror may go on meanwhile.
        if (!outcome_ && requests_.empty() && holdUntil_ > now() + 1) {
            return RangeAttempt{Retryable, "HTTP 429", std::chrono::seconds(qCeil(holdUntil_ - now())), true,
                                NetworkFault::Busy};
        }
    }
    return *outcome_;
}

RangeAttempt RangeFetcher::stalled() const {
    const auto hasPromised = [](const RangeRequest& each) {
        return each.transfer && each.transfer->head().isSuccess();
    };
    return {.end = Retryable,
            .why = Text::tr("it stopped sending"),
            .withholdsBytes = std::ranges::any_of(requests_, hasPromised)};
}

void RangeFetcher::resetClocks() {
    lastProgressAt_ = lastReviewAt_ = speedWindowStart_ = now();
    receivedAtWindowStart_ = received_;
    setting_.tuner.forgetMeasurement();
}

void RangeFetcher::waitWhilePaused(const Task& task) {
    if (task.isPaused()) {
        for (auto request = requests_.begin(); request != requests_.end();) {
            request = close(request);
        }
        while (task.isPaused() && task.sleep(50ms)) {
        }
        resetClocks();
    }
}

void RangeFetcher::openRequests() {
    // One connection until the mirror has shown that it has this file and honours ranges.
    const size_t wanted = received_ > 0 && !isOneStream_ ? static_cast<size_t>(setting_.tuner.wanted()) : 1;
    while (requests_.size() < wanted && now() >= holdUntil_) {
        const ByteRange range = nextRange();
        if (range.length() == 0) {
            break;
        }
        if (!share_.tryTake()) {
            // Waiting for our turn at the host is not its stall.
            if (requests_.empty()) {
                resetClocks();
            }
            break;
        }
        RangeRequest& request = requests_.emplace_back();
        request.remaining = range;
        request.transfer.emplace(
            connections_, setting_.mirror.url, range,
            [this, &request](QByteArrayView bytes) { return receive(request, bytes); },
            RequestParts{.authorization = setting_.mirror.authorization});
        request.startedAt = now();
    }
}

ByteRange RangeFetcher::nextRange() const {
    ByteRanges taken = file_.record().held;
    for (const RangeRequest& request : requests_) {
        taken.add(request.remaining);
    }
    const qint64 size = file_.record().size.value_or(endless);
    const ByteRange gap = taken.firstGap(size);
    qint64 length = mebibyte;
    if (requestSpeed_ > 0) {
        // A few seconds' worth, so that the wait between requests costs little; less near the end, so that all
        // connections finish together.
        const auto worth = [&](double seconds) { return static_cast<qint64>(requestSpeed_ * seconds); };
        const qint64 evenShare = (size - taken.bytes()) / (qint64{2} * setting_.mirror.connections);
        length = std::max(std::min(worth(4), evenShare), worth(4 * latency_));
        length = std::clamp(length, 256 * kibibyte, 32 * mebibyte);
    }
    return {gap.begin, gap.begin + std::min(length, gap.length())};
}

bool RangeFetcher::receive(RangeRequest& request, QByteArrayView bytes) {
    if (outcome_ || !request.transfer) {
        return false;
    }
    if (!request.hasBegun) {
        const ResponseHead head = request.transfer->head();
        if (const auto attempt = vet(request, head, bytes)) {
            outcome_ = *attempt;
            return false;
        }
        file_.describe(head.fileSize, address_, head.validator);
        request.remaining.end = std::min(request.remaining.end, file_.record().size.value_or(endless));
        request.hasBegun = true;
        const double waited = now() - request.startedAt;
        latency_ = latency_ == 0 ? waited : 0.7 * latency_ + 0.3 * waited;
    }
    // A server may send more than was asked for.
    const QByteArrayView wanted = bytes.first(std::min<qint64>(bytes.size(), request.remaining.length()));
    if (const auto written = file_.write(request.remaining.begin, wanted, address_); !written) {
        outcome_ = failureOf(written);
        return false;
    }
    request.remaining.begin += wanted.size();
    request.received += wanted.size();
    received_ += wanted.size();
    meter_.countReceived(wanted.size());
    lastProgressAt_ = now();
    failuresInRow_ = 0;
    return wanted.size() == bytes.size();
}

std::optional<RangeAttempt> RangeFetcher::vet(RangeRequest& request, const ResponseHead& head,
                                              QByteArrayView firstBytes) {
    const ResumeRecord& record = file_.record();
    if (head.isHtml || (head.firstByte == 0 && startsLikeHtml(firstBytes))) {
        return RangeAttempt{.end = Refused,
                            .why = Text::tr("it sent a web page in place of the file"),
                            .fault = NetworkFault::LoginPage};
    }
    // Where the hash is known it decides, since the servers behind one address may each have their own ETag.
    const bool hasChanged =
        record.sha256.isEmpty() && record.validators.value(address_, head.validator) != head.validator;
    if (hasChanged || (record.size && head.fileSize && record.size != head.fileSize)) {
        return RangeAttempt{.end = OtherFile,
                            .why = Text::tr("its file differs from the part that was downloaded"),
                            .claimedSize = head.fileSize.value_or(0)};
    }
    if (head.status == 200) {
        if (record.held.bytes() > 0) {
            return RangeAttempt{IgnoresRange, Text::tr("it cannot continue a download")};
        }
        isOneStream_ = true;
        request.remaining = {0, endless};
    } else if (head.firstByte != request.remaining.begin || !head.fileSize || head.fileSize <= head.firstByte) {
        return RangeAttempt{Refused, Text::tr("it sent the wrong part of the file")};
    }
    if (const qint64 missing = head.fileSize.value_or(0) - record.held.bytes();
        received_ == 0 && !checkSpace(file_.path(), missing)) {
        return RangeAttempt{
            .end = NoRoom, .why = Text::tr("its file would not fit on the drive"), .claimedSize = missing};
    }
    return std::nullopt;
}

RangeFetcher::RangeRequests::iterator RangeFetcher::close(RangeRequests::iterator request) {
    share_.giveBack();
    return requests_.erase(request);
}

void RangeFetcher::reapRequests() {
    for (auto request = requests_.begin(); request != requests_.end() && !outcome_;) {
        const std::optional<Transfer>& transfer = request->transfer;
        if (!transfer || !transfer->isOver()) {
            ++request;
            continue;
        }
        // What a cut connection left undone is simply the next gap.
        if (request->received == 0) {
            noteFailure(*transfer);
        } else {
            requestSpeed_ = static_cast<double>(request->received) / std::max(now() - request->startedAt, 1e-3);
            if (!file_.record().size && transfer->succeeded()) {
                file_.describe(request->received, address_, transfer->head().validator);
            }
        }
        request = close(request);
    }
}

void RangeFetcher::noteFailure(const Transfer& transfer) {
    const ResponseHead head = transfer.head();
    const QString why = transfer.whyItFailed();
    const int others = static_cast<int>(requests_.size()) - 1;
    const NetworkFault fault = transfer.fault();
    const auto retryAfter = std::min(head.retryAfter, longestRetryAfter);
    const bool lacksFile = head.saysNotHere() && others == 0 && (received_ == 0 || failuresInRow_ > 0);
    if (fault >= NetworkFault::LoginPage || lacksFile) {
        outcome_ = RangeAttempt{.end = Refused, .why = why, .fault = fault};
    } else if (head.status == 416) {
        const qint64 held = file_.record().held.bytes();
        outcome_ = RangeAttempt{
            .end = held > 0 ? OtherFile : Refused, .why = why, .claimedSize = head.fileSize.value_or(held)};
    } else if (others > 0) {
        setting_.tuner.backOff(now(), others);
        holdUntil_ = std::max(holdUntil_, now() + static_cast<double>(retryAfter.count()));
    } else if (++failuresInRow_ > 2 || retryAfter > 0s) {
        outcome_ = RangeAttempt{Retryable, why, retryAfter, head.status != 0, fault, head.isSuccess()};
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
    const auto speedOf = [&](const RangeRequest& request) {
        return static_cast<double>(request.received - request.receivedAtLastReview) / interval;
    };
    double fastest = requestSpeed_;
    for (const RangeRequest& request : requests_) {
        fastest = std::max(fastest, speedOf(request));
    }
    for (auto request = requests_.begin(); request != requests_.end();) {
        const double speed = speedOf(*request);
        const bool endsSoon = static_cast<double>(request->remaining.length()) < speed * interval;
        if (request->startedAt <= lastReviewAt_ && speed < fastest / 5 && !endsSoon) {
            request = close(request);
        } else {
            request->receivedAtLastReview = request->received;
            ++request;
        }
    }
    // If the whole link has slowed, the old speed must not condemn every new connection, nor before it can answer.
    if (requests_.empty()) {
        requestSpeed_ /= 8;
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
        // A stream that cannot be taken up again is left only when it merely trickles.
        const double slowest = std::max(isOneStream_ ? 0 : setting_.rivalBytesPerSecond / 4, 1000.0);
        if (setting_.hasRival && recentSpeed_ < slowest) {
            outcome_ = RangeAttempt{TooSlow, Text::tr("it has become slow")};
        }
    }
}

} // namespace torchsetup
