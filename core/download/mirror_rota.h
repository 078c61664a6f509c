#pragma once

#include "download/range_fetcher.h"

#include <deque>

namespace torchsetup {

// How long to keep trying. It is time without progress that counts, never the number of tries.
struct Patience {
    double stallSeconds = 5;       // on one mirror while there are others; four times as long on the last
    double outageSeconds = 60;     // on all mirrors, once some bytes have come
    double unreachableSeconds = 3; // on all mirrors, before any has
};

// Takes turns among a file's mirrors, each going on from the byte where the last one stopped.
class MirrorRota {
public:
    MirrorRota(const RemoteFile& file, Patience patience);

    // Returns when the file has all its bytes, right or wrong.
    Result<> fill(PartialFile& partial, Connections& connections, DownloadMeter& meter, const Task& task);

    const Mirror& current() const { return turns_.front().mirror; }
    // False when it was the last one.
    bool banCurrent();

private:
    struct Turn {
        Mirror mirror;
        Pacer pacer;
    };

    Result<> moveOn(const Spell& spell, const Task& task);
    bool restartWithMisfits(PartialFile& partial, const Task& task);
    Failed giveUp() const;

    QString fileName_;
    Patience patience_;
    std::deque<Turn> turns_;
    std::deque<Turn> misfits_; // usable only by starting from zero
    QHash<QString, QString> complaints_;
    bool hasRangelessMirror_ = false;
    bool sawBadCertificate_ = false;
    qint64 mostHeld_ = 0;
    bool hasProgressed_ = false;
    size_t fruitlessSpells_ = 0;
    double fruitlessSeconds_ = 0;
};

} // namespace torchsetup
