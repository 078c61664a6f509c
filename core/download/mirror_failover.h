#pragma once

#include "download/range_fetcher.h"

#include <deque>

#include <QDeadlineTimer>

namespace torchsetup {

// How long to keep trying. It is time without progress that counts, never the number of tries.
struct Timeouts {
    double stallSeconds = 5;                    // on one mirror while there are others; four times as long on the last
    double outageSeconds = 60 * timeoutScale(); // on all mirrors, once some bytes have come
    double unreachableSeconds = 3;              // on all mirrors, before any has
};

// Fails over among a file's mirrors, each going on from the byte where the last one stopped.
class MirrorFailover {
public:
    MirrorFailover(const RemoteFile& file, Timeouts timeouts);

    // Returns when the file has all its bytes, right or wrong.
    Result<> fill(PartialFile& partial, Connections& connections, DownloadMeter& meter, const Task& task);

    const Mirror& current() const { return mirrors_.front().mirror; }
    // False when it was the last one.
    bool banCurrent();

private:
    struct MirrorState {
        Mirror mirror;
        ConnectionTuner tuner;
        QDeadlineTimer retryAfter{0};
        qint64 claimedSize = 0;
    };

    Result<> moveOn(const RangeAttempt& attempt, const PartialFile& partial, const Task& task);
    bool restartFromZero(PartialFile& partial, const Task& task);
    bool acceptShorterLength(PartialFile& partial);
    Failed giveUp(const QString& path) const;

    QString fileName_;
    Timeouts timeouts_;
    std::deque<MirrorState> mirrors_;
    std::deque<MirrorState> needRestart_; // usable only by starting from zero
    QHash<QString, QString> errors_;
    bool hasRangelessMirror_ = false;
    WorstFault worst_;
    std::optional<qint64> roomNeeded_;
    qint64 mostHeld_ = 0;
    bool hasProgressed_ = false;
    size_t fruitlessAttempts_ = 0;
    double fruitlessSeconds_ = 0;
};

} // namespace torchsetup
