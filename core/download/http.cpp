#include "download/http.h"

#include "base/platform.h"
#include "system/proxy.h"

#include <QDeadlineTimer>
#include <QRegularExpression>

#include <curl/curl.h>

namespace torchsetup {
namespace {

CURLM* createMulti() {
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    return curl_multi_init();
}

void configureTrust(CURL* easy, const QUrl& url) {
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_REDIR_PROTOCOLS_STR, url.scheme() == "https" ? "https" : "http,https");
    // Certificates are always verified. This only tolerates a revocation server that is out of reach.
    curl_easy_setopt(easy, CURLOPT_SSL_OPTIONS, static_cast<long>(CURLSSLOPT_REVOKE_BEST_EFFORT));
    // Windows has its own store; on Linux this variable is how an organisation adds its authority.
    if (const QByteArray bundle = qgetenv("SSL_CERT_FILE"); hostOs == Os::Linux && !bundle.isEmpty()) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, bundle.constData());
    }
    if (const QString proxy = systemProxyFor(url); !proxy.isEmpty()) {
        curl_easy_setopt(easy, CURLOPT_PROXY, proxy.toUtf8().constData());
    }
}

} // namespace

Connections::Connections() : multi_(createMulti(), [](void* multi) { curl_multi_cleanup(multi); }) {
    curl_multi_setopt(multi_.get(), CURLMOPT_MAXCONNECTS, 16L);
}

void Connections::poll() {
    int count = 0;
    curl_multi_poll(multi_.get(), nullptr, 0, 20, nullptr);
    curl_multi_perform(multi_.get(), &count);
    while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
        Transfer* transfer = nullptr;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        transfer->result_ = message->data.result;
    }
}

Transfer::Transfer(Connections& connections, const QUrl& url, std::optional<ByteRange> range, Sink sink,
                   const char* acceptedTypes)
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
    if (acceptedTypes != nullptr) {
        headers_.reset(curl_slist_append(nullptr, QByteArray("Accept: ").append(acceptedTypes).constData()));
        curl_easy_setopt(easy_, CURLOPT_HTTPHEADER, headers_.get());
    }
    configureTrust(easy_, url);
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
    head.retryAfter = std::chrono::seconds(retryAfter);
    head.finalUrl = QUrl(finalUrl);
    return head;
}

bool Transfer::hadBadCertificate() const {
    return result_ == CURLE_PEER_FAILED_VERIFICATION;
}

QString Transfer::whyItFailed() const {
    if (const long status = head().status; status >= 300) {
        return QString("HTTP %1").arg(status);
    }
    const QString detail = errorText_.constData();
    return detail.isEmpty() ? curl_easy_strerror(static_cast<CURLcode>(result_.value_or(CURLE_OPERATION_TIMEDOUT)))
                            : detail;
}

Reply httpGet(const QUrl& url, const Task& task, std::optional<ByteRange> range, const char* acceptedTypes) {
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
        acceptedTypes);
    deadline.setRemainingTime(silence); // finding the proxy may have used it up
    while (!transfer.isOver() && !deadline.hasExpired() && !task.isCancelled()) {
        connections.poll();
    }
    reply.head = transfer.head();
    if (!transfer.succeeded()) {
        reply.failure = transfer.whyItFailed();
        reply.hadBadCertificate = transfer.hadBadCertificate();
        task.log(url.toDisplayString() + ": " + reply.failure);
    }
    return reply;
}

Failed untrustedCertificate(const QString& message, const QString& details) {
    return fail("tls-certificate-error", message,
                Text::tr("Check this computer's date and time, and any proxy or login page of your network."), details);
}

bool startsLikeHtml(QByteArrayView bytes) {
    const QByteArray start = bytes.first(std::min<qsizetype>(bytes.size(), 256)).toByteArray().trimmed().toLower();
    return start.startsWith("<!doctype") || start.startsWith("<html") || start.startsWith("<head") ||
           start.startsWith("<script") || start.startsWith("<?xml");
}

} // namespace torchsetup
