#pragma once

#include "base/result.h"
#include "base/task.h"
#include "download/network_fault.h"

#include <QDate>
#include <QUrl>

#include <memory>
#include <optional>

namespace torchsetup {

struct ByteRange {
    qint64 begin = 0;
    qint64 end = 0; // one past the last byte

    qint64 length() const { return end - begin; }
    bool operator==(const ByteRange&) const = default;
};

struct ResponseHead {
    long status = 0;
    bool isHtml = false;
    qint64 firstByte = 0;           // where in the file the body starts
    std::optional<qint64> fileSize; // of the whole file, not of the range
    QString validator;              // changes when the file does
    QDate lastModified;
    std::chrono::seconds retryAfter{0};
    QUrl finalUrl;
    QUrl nextPage; // of a long listing

    bool isSuccess() const { return status == 200 || status == 206; }
    // PyTorch's host says 403 for a file that it lacks, and TUNA for a network that it has banned.
    bool saysNotHere() const { return status == 401 || status == 403 || status == 404 || status == 410; }
};

// The open connections of one thread, which its transfers reuse.
class Connections {
public:
    Connections();
    // Moves every transfer on, and waits for traffic for a moment at most. Gives the time for which the system's TLS
    // code kept all of them waiting, which is no server's silence.
    std::chrono::milliseconds poll();

private:
    friend class Transfer;
    std::unique_ptr<void, void (*)(void*)> multi_;
};

// What a request has beside its address. One with a body is a POST.
struct RequestParts {
    QByteArrayList headers;
    QByteArray body;
    QByteArray authorization;
};

// One request. The only place where libcurl is configured.
class Transfer {
public:
    // Receives the body of a successful response, and returns false to stop.
    using Sink = std::function<bool(QByteArrayView)>;

    Transfer(Connections& connections, const QUrl& url, std::optional<ByteRange> range, Sink sink,
             const RequestParts& parts = {});
    ~Transfer();
    Q_DISABLE_COPY_MOVE(Transfer)

    ResponseHead head() const;
    bool isOver() const { return result_.has_value(); }
    bool succeeded() const { return result_ == 0 && head().isSuccess(); }
    // What a failure shows of itself. A 403 may also mean a missing file, which only the caller can tell.
    NetworkFault fault() const;
    QString whyItFailed() const;
    // The same without any host's name.
    QString kindOfFailure() const;

private:
    friend class Connections;
    static size_t receive(char* data, size_t size, size_t count, void* self);
    QString header(const char* name) const;

    Connections& connections_;
    void* easy_;
    Sink sink_;
    std::unique_ptr<void, void (*)(void*)> headers_;
    std::optional<int> result_;
    QByteArray errorText_;
};

struct Reply {
    ResponseHead head;
    QByteArray body;
    QString failure; // empty when the body is whole
    QString kindOfFailure;
    NetworkFault fault = NetworkFault::None;

    bool isAnswer() const { return failure.isEmpty() || head.saysNotHere(); }
};

// For what fits in memory: index pages and short ranges. Gives up after a few seconds of silence, or a minute of
// trickling.
Reply httpGet(const QUrl& url, const Task& task, std::optional<ByteRange> range = {},
              const char* acceptedTypes = nullptr, const QByteArray& authorization = {});

// A page of an index. A server that is there, but busy or cut short, gets two more tries, after the wait that it asks
// for.
Reply getIndexPage(const QUrl& url, const Task& task);

// The longest Retry-After that we wait for.
inline constexpr std::chrono::seconds longestRetryAfter{60};

// Mirrors and captive portals answer with a page, and status 200, where a file should be.
bool startsLikeHtml(QByteArrayView bytes);

} // namespace torchsetup
