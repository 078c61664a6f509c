#pragma once

#include "download/host_share.h"
#include "download/meter.h"
#include "download/pacer.h"
#include "download/partial_file.h"

#include <list>

namespace torchsetup {

// How a spell on one mirror ended.
struct Spell {
    enum class End {
        Complete,
        Faltered, // it may work again later
        Refused,  // it will not: no such file, or a page in its place
        BadCertificate,
        OtherFile,    // its file is not the one that the held bytes belong to
        IgnoresRange, // it can only start from zero
        Outpaced,     // another mirror was measured to be much faster
    };

    End end = End::Complete;
    QString why;
    std::chrono::seconds retryAfter{0};
    bool hasAnswered = false; // with an HTTP status
};

// Fills the gaps of a partial file from one mirror, over several connections. It always asks for the first gap, so
// the file grows in a moving window: NTFS has no zeros to fill in, and the hash keeps up.
class RangeFetcher {
public:
    struct Setting {
        Mirror mirror;
        Pacer& pacer;
        double stallSeconds;
        double rivalBytesPerSecond;
    };

    RangeFetcher(Setting setting, PartialFile& file, Connections& connections, DownloadMeter& meter);
    Result<Spell> run(const Task& task);

    double bytesPerSecond() const { return recentSpeed_; }

private:
    struct Lane {
        ByteRange remaining;
        double startedAt = 0;
        std::optional<double> firstByteAt;
        qint64 received = 0;
        qint64 receivedAtLastReview = 0;
        std::optional<Transfer> transfer;
    };
    using Lanes = std::list<Lane>;

    void openLanes();
    ByteRange nextRange() const;
    bool receive(Lane& lane, QByteArrayView bytes);
    std::optional<Spell> vet(Lane& lane, const ResponseHead& head, QByteArrayView firstBytes);
    void reapLanes();
    void noteFailure(const Transfer& transfer);
    void dropLaggards();
    void watchSpeed();
    Lanes::iterator close(Lanes::iterator lane);
    void waitWhilePaused(const Task& task);
    void resetClocks();

    Setting setting_;
    QString address_;
    PartialFile& file_;
    Connections& connections_;
    DownloadMeter& meter_;
    HostShare share_;
    Lanes lanes_;
    std::optional<Result<Spell>> outcome_;

    qint64 received_ = 0;
    bool isOneStream_ = false;
    int failuresInRow_ = 0;
    double latency_ = 0;
    double laneSpeed_ = 0;
    double recentSpeed_ = 0;
    double lastProgressAt_ = 0;
    double lastReviewAt_ = 0;
    double holdUntil_ = 0;
    double speedWindowStart_ = 0;
    qint64 receivedAtWindowStart_ = 0;
};

// Names a mirror in the resume record, without any password.
QString addressOf(const Mirror& mirror);

} // namespace torchsetup
