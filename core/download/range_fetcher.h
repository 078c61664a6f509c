#pragma once

#include "download/connection_tuner.h"
#include "download/download_meter.h"
#include "download/host_limit.h"
#include "download/partial_file.h"

#include <list>

namespace torchsetup {

// How an attempt on one mirror ended.
struct RangeAttempt {
    enum class End {
        Complete,
        Retryable,    // it may work again later
        Refused,      // it will not: no such file, or a page in its place
        NoRoom,       // for the size that it claims
        OtherFile,    // its file is not the one that the held bytes belong to
        IgnoresRange, // it can only start from zero
        TooSlow,      // another mirror was measured to be much faster
    };

    End end = End::Complete;
    QString why;
    std::chrono::seconds retryAfter{0};
    bool hasAnswered = false; // with an HTTP status
    NetworkFault fault = NetworkFault::None;
    bool withholdsBytes = false; // it promised a part of the file, and sent none of it
    qint64 claimedSize = 0;
};

// Fills the gaps of a partial file from one mirror, over several connections. It always asks for the first gap, so
// the file grows in a moving window: NTFS has no zeros to fill in, and the hash keeps up.
class RangeFetcher {
public:
    struct Setting {
        Mirror mirror;
        ConnectionTuner& tuner;
        double stallSeconds;
        double rivalBytesPerSecond;
        bool hasRival;
    };

    RangeFetcher(Setting setting, PartialFile& file, Connections& connections, DownloadMeter& meter);
    Result<RangeAttempt> run(const Task& task);

    double bytesPerSecond() const { return recentSpeed_; }

private:
    struct RangeRequest {
        ByteRange remaining;
        double startedAt = 0;
        bool hasBegun = false;
        qint64 received = 0;
        qint64 receivedAtLastReview = 0;
        std::optional<Transfer> transfer;
    };
    using RangeRequests = std::list<RangeRequest>;

    void openRequests();
    ByteRange nextRange() const;
    bool receive(RangeRequest& request, QByteArrayView bytes);
    std::optional<RangeAttempt> vet(RangeRequest& request, const ResponseHead& head, QByteArrayView firstBytes);
    void reapRequests();
    RangeAttempt stalled() const;
    void noteFailure(const Transfer& transfer);
    void dropLaggards();
    void watchSpeed();
    RangeRequests::iterator close(RangeRequests::iterator request);
    void waitWhilePaused(const Task& task);
    void resetClocks();

    Setting setting_;
    QString address_;
    PartialFile& file_;
    Connections& connections_;
    DownloadMeter& meter_;
    HostConnectionLimit share_;
    RangeRequests requests_;
    std::optional<Result<RangeAttempt>> outcome_;

    qint64 received_ = 0;
    bool isOneStream_ = false;
    int failuresInRow_ = 0;
    double latency_ = 0;
    double requestSpeed_ = 0;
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
