#include "download/mirror_rota.h"

#include "base/text.h"

namespace torchsetup {

using enum Spell::End;

MirrorRota::MirrorRota(const RemoteFile& file, Patience patience) : fileName_(file.name), patience_(patience) {
    for (const Mirror& mirror : file.mirrors) {
        turns_.push_back({mirror, Pacer(mirror.connections)});
    }
}

bool MirrorRota::banCurrent() {
    turns_.pop_front();
    turns_.insert(turns_.end(), misfits_.begin(), misfits_.end());
    misfits_.clear();
    return !turns_.empty();
}

Result<> MirrorRota::fill(PartialFile& partial, Connections& connections, DownloadMeter& meter, const Task& task) {
    mostHeld_ = partial.record().held.bytes();
    while (!partial.isComplete()) {
        if (turns_.empty() && !restartWithMisfits(partial, task)) {
            return giveUp();
        }
        Turn& turn = turns_.front();
        const bool isAlone = turns_.size() == 1;
        // A link that is merely slow to connect gets more time in each round.
        const double stallSeconds = patience_.stallSeconds * (isAlone || fruitlessSpells_ >= turns_.size() ? 4 : 1);
        const qint64 heldBefore = partial.record().held.bytes();
        QElapsedTimer clock;
        clock.start();
        RangeFetcher fetcher({turn.mirror, turn.pacer, stallSeconds, isAlone ? 0 : turns_[1].mirror.bytesPerSecond},
                             partial, connections, meter);
        const auto spell = fetcher.run(task);
        if (!spell) {
            return failureOf(spell);
        }
        if (spell->end == Complete) {
            break;
        }
        turn.mirror.bytesPerSecond = fetcher.bytesPerSecond();
        const qint64 held = partial.record().held.bytes();
        hasProgressed_ = hasProgressed_ || held > heldBefore;
        // Measured by the high-water mark, so that starting again and again is no progress.
        if (held > mostHeld_) {
            mostHeld_ = held;
            fruitlessSpells_ = 0;
            fruitlessSeconds_ = 0;
        } else {
            ++fruitlessSpells_;
            // Capped, because the clock also runs while a laptop sleeps.
            fruitlessSeconds_ += std::min(static_cast<double>(clock.elapsed()) / 1000, stallSeconds);
        }
        if (const auto moved = moveOn(*spell, task); !moved) {
            return moved;
        }
    }
    return {};
}

Result<> MirrorRota::moveOn(const Spell& spell, const Task& task) {
    const Turn turn = turns_.front();
    turns_.pop_front();
    task.log(QString("%1: %2: %3").arg(fileName_, turn.mirror.name, spell.why));
    complaints_.insert(turn.mirror.name, spell.why);
    sawBadCertificate_ = sawBadCertificate_ || spell.end == BadCertificate;
    if (spell.end == Faltered || spell.end == Outpaced) {
        turns_.push_back(turn);
    } else if (spell.end == OtherFile || spell.end == IgnoresRange) {
        misfits_.push_back(turn);
        hasRangelessMirror_ = hasRangelessMirror_ || spell.end == IgnoresRange;
    }
    if (fruitlessSpells_ < std::max<size_t>(turns_.size(), 1) && (turns_.size() > 1 || spell.retryAfter.count() == 0)) {
        return {};
    }
    // Every mirror has had its turn. One that answers, if only to say "later", earns the longer patience.
    const bool isReachable = hasProgressed_ || spell.hasAnswered;
    if (fruitlessSeconds_ >= (isReachable ? patience_.outageSeconds : patience_.unreachableSeconds)) {
        if (!hasRangelessMirror_ || turns_.empty()) {
            return giveUp();
        }
        // Starting from zero beats not finishing. A mirror with another size earns no such chance: it may be the
        // broken one, and the held bytes good.
        turns_.clear();
        fruitlessSeconds_ = 0;
        return {};
    }
    if (turns_.empty() && misfits_.empty()) {
        return {};
    }
    const double wait =
        std::max(std::clamp(fruitlessSeconds_ / 2, 0.2, 4.0), static_cast<double>(spell.retryAfter.count()));
    fruitlessSeconds_ += wait;
    return task.sleep(std::chrono::milliseconds(static_cast<int>(wait * 1000))) ? Result<>() : cancelled();
}

bool MirrorRota::restartWithMisfits(PartialFile& partial, const Task& task) {
    if (misfits_.empty()) {
        return false;
    }
    const QString name = misfits_.front().mirror.name;
    task.tell({"download-restarted", Note::Level::Info,
               Text::tr("%1 starts again from %2, because %3.").arg(fileName_, name, complaints_.value(name))});
    partial.restart();
    std::swap(turns_, misfits_);
    hasRangelessMirror_ = false;
    return true;
}

Failed MirrorRota::giveUp() const {
    QStringList reasons;
    for (const auto& [mirror, why] : complaints_.asKeyValueRange()) {
        reasons << mirror + ": " + why;
    }
    reasons.sort();
    if (sawBadCertificate_ && turns_.empty()) {
        return untrustedCertificate(
            Text::tr("%1 was not downloaded, because the server's certificate cannot be trusted.").arg(fileName_),
            reasons.join('\n'));
    }
    return fail("download-failed", Text::tr("%1 could not be downloaded.").arg(fileName_),
                Text::tr("Check your internet connection, or choose another source, and try again. What was downloaded "
                         "is kept."),
                reasons.join('\n'));
}

} // namespace torchsetup
