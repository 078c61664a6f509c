#include "download/http.h"

#include "base/platform.h"
#include "packaging/index_page.h"
#include "system/proxy.h"
#include "system/sockets.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QHash>
#include <QRegularExpression>

#include <QFile>
#include <curl/curl.h>
#include <mutex>

namespace torchsetup {
namespace {

CURLM* createMulti() {
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    return curl_multi_init();
}

// SSL_CERT_FILE names an organisation's own CA bundle. Each family of distributions has its own place for the rest.
QByteArray linuxCertificates() {
    for (const char* path : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                             "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (qEnvironmentVariableIsEmpty("SSL_CERT_FILE") && QFile::exists(path)) {
            return path;
        }
    }
    return qgetenv("SSL_CERT_FILE");
}

void configureTrust(CURL* easy, const QUrl& url) {
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_REDIR_PROTOCOLS_STR, url.scheme() == "https" ? "https" : "http,https");
    // Certificates are always verified. Like pip and uv, we ask no revocation server: where a network drops those,
    // Windows waits 15 s in every handshake.
    curl_easy_setopt(easy, CURLOPT_SSL_OPTIONS, static_cast<long>(CURLSSLOPT_NO_REVOKE));
    // Windows has its own store.
    if (const QByteArray bundle = hostOs == Os::Linux ? linuxCertificates() : QByteArray(); !bundle.isEmpty()) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, bundle.constData());
    }
}

void configureProxy(CURL* easy, const QUrl& url) {
    curl_easy_setopt(easy, CURLOPT_PROXYAUTH, CURLAUTH_ANY);
    if (hostOs == Os::Windows) {
        // An empty login makes curl answer NTLM and Negotiate as the Windows account. One in the address outranks it.
        curl_easy_setopt(easy, CURLOPT_PROXYUSERPWD, ":");
    }
    if (const QString proxy = systemProxyFor(url); !proxy.isEmpty()) {
        curl_easy_setopt(easy, CURLOPT_PROXY, proxy.toUtf8().constData());
    }
}

// Or a child would keep our connections open, against the mirror's limit.
int configureSocket(void* /*unused*/, curl_socket_t socket, curlsocktype /*purpose*/) {
    keepFromChildren(static_cast<qintptr>(socket));
    return CURL_SOCKOPT_OK;
}

} // namespace

Connections::Connections() : multi_(createMulti(), [](void* multi) { curl_multi_cleanup(multi); }) {
    curl_multi_setopt(multi_.get(), CURLMOPT_MAXCONNECTS, 16L);
}

std::chrono::milliseconds Connections::poll() {
    int count = 0;
    curl_multi_poll(multi_.get(), nullptr, 0, 20, nullptr);
    QElapsedTimer clock;
    clock.start();
    curl_multi_perform(multi_.get(), &count);
    const std::chrono::milliseconds blocked(clock.hasExpired(500) ? clock.elapsed() : 0);
    while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
        Transfer* transfer = nullptr;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        transfer->result_ = message->data.result;
    }
    return blocked;
}

Transfer::Transfer(Connections& connections, const QUrl& url, std::optional<ByteRange> range, Sink sink,
                   const RequestParts& parts)
    : connections_(connections), easy_(curl_easy_init()), sink_(std::move(sink)),
      headers_(nullptr, [](void* list) { curl_slist_free_all(static_cast<curl_slist*>(list)); }),
      errorText_(CURL_ERROR_SIZE, 0) {
    curl_easy_setopt(easy_, CURLOPT_URL, url.toEncoded().constData());
    // Mirrors refuse an empty agent, and put a script challenge before one that poses as a browser.
    curl_easy_setopt(easy_, CURLOPT_USERAGENT, "TorchSetup/" TORCH_SETUP_VERSION);
    // HTTP/2 would put every range on one connection, and mirrors cap each connection.
    curl_easy_setopt(easy_, CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
    curl_easy_setopt(easy_, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(easy_, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(easy_, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy_, CURLOPT_QUICK_EXIT, 1L); // Cancel must not wait for a slow name lookup
    curl_easy_setopt(easy_, CURLOPT_BUFFERSIZE, static_cast<long>(256 * kibibyte));
    curl_easy_setopt(easy_, CURLOPT_PRIVATE, this);
    curl_easy_setopt(easy_, CURLOPT_WRITEDATA, this);
    curl_easy_setopt(easy_, CURLOPT_WRITEFUNCTION, &Transfer::receive);
    curl_easy_setopt(easy_, CURLOPT_ERRORBUFFER, errorText_.data());
    if (range) {
        curl_easy_setopt(easy_, CURLOPT_RANGE, qPrintable(QString("%1-%2").arg(range->begin).arg(range->end - 1)));
    } else {
        curl_easy_setopt(easy_, CURLOPT_ACCEPT_ENCODING, "");
    }
    // curl drops this header when a redirect leaves the host.
    const QByteArrayList login(parts.authorization.isEmpty() ? 0 : 1, "Authorization: " + parts.authorization);
    for (const QByteArray& line : parts.headers + login) {
        headers_.reset(curl_slist_append(static_cast<curl_slist*>(headers_.release()), line.constData()));
    }
    curl_easy_setopt(easy_, CURLOPT_HTTPHEADER, headers_.get());
    if (!parts.body.isEmpty()) {
        curl_easy_setopt(easy_, CURLOPT_POSTFIELDSIZE, static_cast<long>(parts.body.size()));
        curl_easy_setopt(easy_, CURLOPT_COPYPOSTFIELDS, parts.body.constData());
    }
    curl_easy_setopt(easy_, CURLOPT_SOCKOPTFUNCTION, &configureSocket);
    configureTrust(easy_, url);
    configureProxy(easy_, url);
    curl_multi_add_handle(connections_.multi_.get(), easy_);
}

Transfer::~Transfer() {
    curl_multi_remove_handle(connections_.multi_.get(), easy_);
    curl_easy_cleanup(easy_);
}

size_t Transfer::receive(char* data, size_t size, size_t count, void* self) {
    auto* transfer = static_cast<Transfer*>(self);
    long status = 0;
    curl_easy_getinfo(transfer->easy_, CURLINFO_RESPONSE_CODE, &status);
    const size_t length = size * count;
    const bool goesOn = ResponseHead{status}.isSuccess() && (length == 0 || transfer->sink_({data, data + length}));
    return goesOn ? length : CURL_WRITEFUNC_ERROR;
}

QString Transfer::header(const char* name) const {
    curl_header* found = nullptr;
    return curl_easy_header(easy_, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : QString();
}

ResponseHead Transfer::head() const {
    static const QRegularExpression contentRange(R"(bytes (?:(\d{1,18})-\d+|\*)/(\d{1,18})?)");
    static const QRegularExpression rateLimitReset(R"(\bt=(\d{1,6}))");
    static const QRegularExpression nextLink(R"(<([^>]+)>;\s*rel="?next)");
    ResponseHead head{.isHtml = header("Content-Type").contains("html", Qt::CaseInsensitive)};
    curl_off_t length = -1;
    curl_off_t retryAfter = 0;
    const char* finalUrl = nullptr;
    curl_easy_getinfo(easy_, CURLINFO_RESPONSE_CODE, &head.status);
    curl_easy_getinfo(easy_, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    curl_easy_getinfo(easy_, CURLINFO_RETRY_AFTER, &retryAfter);
    curl_easy_getinfo(easy_, CURLINFO_EFFECTIVE_URL, &finalUrl);
    if (const auto range = contentRange.match(header("Content-Range")); range.hasMatch()) {
        head.firstByte = range.captured(1).toLongLong();
        head.fileSize = range.capturedLength(2) > 0 ? std::optional(range.captured(2).toLongLong()) : std::nullopt;
    } else if (head.status == 200 && length >= 0) {
        head.fileSize = length;
    }
    head.validator = header("ETag").isEmpty() ? header("Last-Modified") : header("ETag");
    if (const auto time = curl_getdate(header("Last-Modified").toLatin1().constData(), nullptr); time > 0) {
        head.lastModified = QDateTime::fromSecsSinceEpoch(time).toUTC().date();
    }
    // Hugging Face tells in a header of its own when its limit ends.
    if (const auto reset = rateLimitReset.match(header("RateLimit")); head.status == 429 && reset.hasMatch()) {
        retryAfter = std::max<curl_off_t>(retryAfter, reset.captured(1).toInt());
    }
    head.retryAfter = std::chrono::seconds(retryAfter);
    head.nextPage = QUrl(nextLink.match(header("Link")).captured(1));
    head.finalUrl = QUrl(finalUrl);
    return head;
}

NetworkFault Transfer::fault() const {
    // OpenSSL's words, and Schannel's, whose expired certificate is only a failure to connect.
    static const QRegularExpression outOfDate(
        "certificate has expired|certificate is not yet valid|SEC_E_CERT_EXPIRED|CERT_TRUST_IS_NOT_TIME_VALID");
    static const QRegularExpression socksLogin(
        "SOCKS5.*(authentication|rejected)|rejected by the SOCKS5|No authentication method");
    const QString detail = errorText_.constData();
    long tunnelStatus = 0;
    curl_easy_getinfo(easy_, CURLINFO_HTTP_CONNECTCODE, &tunnelStatus);
    if (succeeded()) {
        return NetworkFault::None;
    }
    if (detail.contains(outOfDate)) {
        return NetworkFault::WrongClock;
    }
    if (result_ == CURLE_PEER_FAILED_VERIFICATION) {
        return NetworkFault::BadCertificate;
    }
    if (tunnelStatus == 407 || detail.contains(socksLogin)) {
        return NetworkFault::ProxyLogin;
    }
    static const QHash<long, NetworkFault> byStatus{{401, NetworkFault::WrongPassword},
                                                    {403, NetworkFault::Banned},
                                                    {407, NetworkFault::ProxyLogin},
                                                    {429, NetworkFault::Busy},
                                                    {511, NetworkFault::LoginPage}};
    return byStatus.value(head().status, NetworkFault::None);
}

QString Transfer::kindOfFailure() const {
    if (const long status = head().status; status >= 300) {
        return QString("HTTP %1").arg(status);
    }
    // One that ended well is asked about only when it brought nothing.
    const int code = result_ == CURLE_OK ? CURLE_PARTIAL_FILE : result_.value_or(CURLE_OPERATION_TIMEDOUT);
    return curl_easy_strerror(static_cast<CURLcode>(code));
}

QString Transfer::whyItFailed() const {
    const QString detail = errorText_.constData();
    return detail.isEmpty() || head().status >= 300 ? kindOfFailure() : detail;
}

Reply httpGet(const QUrl& url, const Task& task, std::optional<ByteRange> range, const char* acceptedTypes,
              const QByteArray& authorization) {
    constexpr std::chrono::seconds silence(8);
    const qint64 limit = range ? range->length() : 64 * mebibyte;
    Reply reply;
    QDeadlineTimer deadline(silence);
    Connections connections;
    const Transfer transfer(
        connections, url, range,
        [&](QByteArrayView bytes) {
            deadline.setRemainingTime(silence);
            return reply.body.append(bytes).size() <= limit;
        },
        {acceptedTypes != nullptr ? QByteArrayList{QByteArray("Accept: ") + acceptedTypes} : QByteArrayList(),
         {},
         authorization});
    deadline.setRemainingTime(silence); // finding the proxy may have used it up
    // Each 10 kB earn another second.
    const auto isTrickling = [&, first = QDeadlineTimer(qRound64(60'000 * timeoutScale()))] {
        return QDeadlineTimer(first + reply.body.size() / 10).hasExpired();
    };
    while (!transfer.isOver() && !deadline.hasExpired() && !isTrickling() && !task.isCancelled()) {
        deadline += connections.poll();
    }
    reply.head = transfer.head();
    if (!transfer.succeeded()) {
        reply.failure = transfer.whyItFailed();
        reply.kindOfFailure = transfer.kindOfFailure();
        reply.fault = transfer.fault();
        task.log(url.toDisplayString() + ": " + reply.failure);
    }
    return reply;
}

Reply getIndexPage(const QUrl& url, const Task& task) {
    // Kept for the whole run, since the one who was told to wait may give up, and another ask next.
    static std::mutex mutex;
    static QHash<QString, QDeadlineTimer> busyUntil;
    const auto waitAskedFor = [&] {
        const std::scoped_lock lock(mutex);
        return std::chrono::milliseconds(busyUntil.value(url.authority()).remainingTime());
    };
    task.sleep(waitAskedFor());
    Reply reply = httpGet(url, task, {}, indexPageTypes);
    for (int retry = 1; retry <= 2 && !reply.isAnswer() && reply.head.status != 0 && reply.fault <= NetworkFault::Busy;
         ++retry) {
        const auto wait =
            std::max<std::chrono::milliseconds>(reply.head.retryAfter, std::chrono::milliseconds(500 * retry));
        if (wait > longestRetryAfter) {
            break;
        }
        {
            const std::scoped_lock lock(mutex);
            busyUntil.insert(url.authority(), QDeadlineTimer(reply.head.retryAfter));
        }
        if (!task.sleep(wait)) {
            break;
        }
        reply = httpGet(url, task, {}, indexPageTypes);
    }
    return reply;
}

bool startsLikeHtml(QByteArrayView bytes) {
    const QByteArray start = bytes.first(std::min<qsizetype>(bytes.size(), 256)).toByteArray().trimmed().toLower();
    return start.startsWith("<!doctype") || start.startsWith("<html") || start.startsWith("<head") ||
           start.startsWith("<script") || start.startsWith("<?xml");
}

} // namespace torchsetup
