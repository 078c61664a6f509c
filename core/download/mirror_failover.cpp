#include "download/mirror_failover.h"

#include "base/files.h"
#include "base/text.h"
#include "base/try.h"

namespace torchsetup {

using enum RangeAttempt::End;

MirrorFailover::MirrorFailover(const RemoteFile& file, Timeouts timeouts) : fileName_(file.name), timeouts_(timeouts) {
    for (const Mirror& mirror : file.mirrors) {
        mirrors_.push_back({mirror, ConnectionTuner(mirror.connections)});
    }
}

bool MirrorFailover::banCurrent() {
    mirrors_.pop_front();
    mirrors_.insert(mirrors_.end(), needRestart_.begin(), needRestart_.end());
    needRestart_.clear();
    return !mirrors_.empty();
}

Result<> MirrorFailover::fill(PartialFile& partial, Connections& connections, DownloadMeter& meter, const Task& task) {
    mostHeld_ = partial.record().held.bytes();
    while (!partial.isComplete()) {
        if (mirrors_.empty() && acceptShorterLength(partial)) {
            break;
        }
        if (mirrors_.empty() && !restartFromZero(partial, task)) {
            return giveUp(partial.path());
        }
        std::ranges::stable_partition(mirrors_, [](const MirrorState& each) { return each.retryAfter.hasExpired(); });
        MirrorState& turn = mirrors_.front();
        const std::chrono::milliseconds asked(turn.retryAfter.remainingTime());
        if (!task.sleep(asked)) {
            return cancelled();
        }
        fruitlessSeconds_ += std::chrono::duration<double>(asked).count();
        const bool isAlone = mirrors_.size() == 1;
        // A link that is merely slow to connect gets more time in each round.
        const double stallSeconds = timeouts_.stallSeconds * (isAlone || fruitlessAttempts_ >= mirrors_.size() ? 4 : 1);
        const qint64 heldBefore = partial.record().held.bytes();
        QElapsedTimer clock;
        clock.start();
        RangeFetcher fetcher(
            {turn.mirror, turn.tuner, stallSeconds, isAlone ? 0 : mirrors_[1].mirror.bytesPerSecond, !isAlone}, partial,
            connections, meter);
        const auto attempt = fetcher.run(task);
        if (!attempt) {
            return failureOf(attempt);
        }
        if (attempt->end == Complete) {
            break;
        }
        turn.mirror.bytesPerSecond = fetcher.bytesPerSecond();
        const qint64 held = partial.record().held.bytes();
        hasProgressed_ = hasProgressed_ || held > heldBefore;
        // Measured by the high-water mark, so that starting again and again is no progress.
        if (held > mostHeld_) {
            mostHeld_ = held;
            fruitlessAttempts_ = 0;
            fruitlessSeconds_ = 0;
        } else {
            ++fruitlessAttempts_;
            // Capped, because the clock also runs while a laptop sleeps.
            fruitlessSeconds_ += std::min(static_cast<double>(clock.elapsed()) / 1000, stallSeconds);
        }
        TRY(moveOn(*attempt, partial, task));
    }
    return {};
}

Result<> MirrorFailover::moveOn(const RangeAttempt& attempt, const PartialFile& partial, const Task& task) {
    MirrorState turn = mirrors_.front();
    mirrors_.pop_front();
    turn.retryAfter.setRemainingTime(attempt.retryAfter);
    turn.claimedSize = attempt.claimedSize;
    task.log(QString("%1: %2: %3").arg(fileName_, turn.mirror.name, attempt.why));
    errors_.insert(turn.mirror.name, attempt.why);
    worst_.add(attempt.fault, turn.mirror.name);
    if (attempt.end == NoRoom) {
        roomNeeded_ = std::min(attempt.claimedSize, roomNeeded_.value_or(attempt.claimedSize));
    }
    // A mirror that overstates the length runs dry, and the one with the true length then looks like the odd one.
    const auto couldBeRight = [&](const MirrorState& rival) {
        return rival.claimedSize >= partial.record().held.bytes();
    };
    if (attempt.withholdsBytes && fruitlessAttempts_ > mirrors_.size() && fruitlessSeconds_ < timeouts_.outageSeconds &&
        std::ranges::any_of(needRestart_, couldBeRight)) {
        std::ranges::move(std::exchange(mirrors_, {}), std::back_inserter(needRestart_));
        needRestart_.push_back(turn);
    } else if (attempt.end == Retryable || attempt.end == TooSlow) {
        mirrors_.push_back(turn);
    } else if (attempt.end == OtherFile || attempt.end == IgnoresRange) {
        needRestart_.push_back(turn);
        hasRangelessMirror_ = hasRangelessMirror_ || attempt.end == IgnoresRange;
    }
    if (fruitlessAttempts_ < std::max<size_t>(mirrors_.size(), 1)) {
        return {};
    }
    // Every mirror has had its turn. One that answers, if only to say "later", earns the longer patience.
    const bool isReachable = hasProgressed_ || attempt.hasAnswered;
    if (fruitlessSeconds_ >= (isReachable ? timeouts_.outageSeconds : timeouts_.unreachableSeconds)) {
        if (!hasRangelessMirror_ || mirrors_.empty()) {
            return giveUp(partial.path());
        }
        // Starting from zero beats not finishing. A mirror with another size earns no such chance: it may be the
        // broken one, and the held bytes good.
        mirrors_.clear();
        fruitlessSeconds_ = 0;
        return {};
    }
    if (mirrors_.empty() && needRestart_.empty()) {
        return {};
    }
    const double wait = std::clamp(fruitlessSeconds_ / 2, 0.2, 4.0);
    fruitlessSeconds_ += wait;
    return task.sleep(std::chrono::milliseconds(static_cast<int>(wait * 1000))) ? Result<>() : cancelled();
}

// A mirror that overstates the length may have sent every true byte, and the hash will tell.
bool MirrorFailover::acceptShorterLength(PartialFile& partial) {
    const ResumeRecord& record = partial.record();
    const qint64 held = record.held.bytes();
    const auto agrees = std::ranges::find(needRestart_, held, &MirrorState::claimedSize);
    if (record.sha256.isEmpty() || held == 0 || agrees == needRestart_.end() ||
        record.held.firstGap(held).length() > 0) {
        return false;
    }
    mirrors_.push_back(*agrees);
    needRestart_.erase(agrees);
    const QString address = addressOf(current());
    partial.describe(held, address, record.validators.value(address));
    return true;
}

bool MirrorFailover::restartFromZero(PartialFile& partial, const Task& task) {
    if (needRestart_.empty()) {
        return false;
    }
    // Those that led to this dead end go last, or they would lead there again.
    const auto spans = partial.record().held.all();
    std::ranges::stable_partition(needRestart_, [&](const MirrorState& each) {
        return std::ranges::count(spans, addressOf(each.mirror), &ByteRanges::Span::origin) == 0;
    });
    const QString name = needRestart_.front().mirror.name;
    task.notify({"download-restarted", Note::Level::Info,
                 Text::tr("%1 starts again from %2, because %3.").arg(fileName_, name, errors_.value(name))});
    partial.restart();
    std::swap(mirrors_, needRestart_);
    hasRangelessMirror_ = false;
    return true;
}

Failed MirrorFailover::giveUp(const QString& path) const {
    TRY(checkSpace(path, roomNeeded_.value_or(0)));
    QStringList reasons;
    for (const auto& [mirror, why] : errors_.asKeyValueRange()) {
        reasons << mirror + ": " + why;
    }
    reasons.sort();
    const QString lost = Text::tr("%1 could not be downloaded.").arg(fileName_);
    // A mirror that is still in the list has only lost its link. A 403 for one file is more often a gap than a ban.
    const bool tellsAll =
        (mirrors_.empty() || worst_.fault == NetworkFault::Busy) && worst_.fault != NetworkFault::Banned;
    if (auto named = failureFor(tellsAll ? worst_.fault : NetworkFault::None, worst_.source, reasons.join('\n'))) {
        named->value().message.prepend(lost + Text::gap());
        return *named;
    }
    if (mirrors_.empty()) {
        return fail("download-failed", lost + Text::gap() + reasons.value(0), Text::tr("Choose another source."),
                    reasons.join('\n'));
    }
    return fail("download-failed", lost,
                Text::tr("Check your internet connection, or choose another source, and try again. What was downloaded "
                         "is kept."),
                reasons.join('\n'));
}

} // namespace torchsetup
