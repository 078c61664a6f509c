#include "base/credentials.h"

#include <QRegularExpression>
#include <QSet>
#include <QUrl>
#include <mutex>

namespace torchsetup {
namespace {

// One list for the whole program, since every log, report and export must hide them, whoever read the address.
class Secrets {
public:
    static Secrets& all() {
        static Secrets secrets;
        return secrets;
    }

    void add(const QString& secret) {
        const std::scoped_lock lock(mutex_);
        secrets_ << secret << QUrl::toPercentEncoding(secret);
    }

    QString hiddenIn(QString text) const {
        const std::scoped_lock lock(mutex_);
        for (const QString& secret : secrets_) {
            text.replace(secret, "***");
        }
        return text;
    }

private:
    mutable std::mutex mutex_;
    QSet<QString> secrets_;
};

qsizetype lastMatchIn(const QString& text, const QRegularExpression& pattern) {
    qsizetype last = -1;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        last = match.capturedStart();
    }
    return last;
}

// The place of the @ that ends the credentials in `rest`, which is what follows "://"; -1 when there are none.
// A password may hold any character, and so may a path, as in repository.git@main. So the @ must be followed by a host.
qsizetype endOfCredentials(const QString& rest) {
    static const QRegularExpression startsWithHost(
        R"(\A(?:/|(?:localhost|[\d.]+|\[[\da-f:]+\])(?::\d+)?(?:[/\s]|\z)|[\w-]+(?:\.[\w-]+)+(?:[/\s]|\z)))");
    static const QRegularExpression beforeHost(
        R"(@(?=(?:[\w-]+\.)+[a-zA-Z]{2,}(?![\w@-])|\d+(?:\.\d+){3}|localhost\b|[\w.-]+:\d+|\[[\da-f:]+\]))");
    static const QRegularExpression beforeRef(R"(/[\w.-]+\.git@)"); // a ref such as 4.5.5.64 looks like a host
    static const QRegularExpression plainHost(R"(\A[\w.-]+(?::\d+)?(?:[/\s]|\z))");
    if (rest.contains(startsWithHost)) {
        return -1;
    }
    const qsizetype beforePath = rest.section('/', 0, 0).lastIndexOf('@');
    const qsizetype last = std::max(beforePath, lastMatchIn(rest.section(beforeRef, 0, 0), beforeHost));
    return last >= 0 || rest.contains(plainHost) ? last : rest.lastIndexOf('@');
}

// What is encoded already stays so.
QString percentEncoded(QString text) {
    static const QRegularExpression barePercent("%(?![0-9a-fA-F]{2})");
    return QByteArray::fromPercentEncoding(text.replace(barePercent, "%25").toUtf8()).toPercentEncoding();
}

} // namespace

QString withoutCredentials(const QString& text) {
    // An address ends with its line at the latest, or where the next one starts.
    static const QRegularExpression address(R"(://((?:(?![\s"'(=,][\w+]+://).)*+))");
    static const QRegularExpression token(
        R"(([?&][\w-]*(?:token|key|sig|signature|secret|password|auth|credential)=|\A[^/\s]+(?:/conda)?/t/)[^\s&#/"]+)",
        QRegularExpression::CaseInsensitiveOption);
    QString clean;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : address.globalMatch(text)) {
        const QString rest = match.captured(1);
        clean += text.sliced(copied, match.capturedStart(1) - copied);
        clean += Secrets::all().hiddenIn(rest.sliced(endOfCredentials(rest) + 1).replace(token, R"(\1***)"));
        copied = match.capturedEnd();
    }
    return clean + text.sliced(copied);
}

void rememberSecret(const QString& secret) {
    constexpr qsizetype shortest = 6; // hiding a shorter text would garble other addresses
    if (secret.size() >= shortest) {
        Secrets::all().add(secret);
    }
}

void rememberSecretsInPath(const QString& address) {
    // Words such as simple, MyFeed, cu118, torch-2.1.0 and a project's number.
    static const QRegularExpression word(R"(\A(?:(?:[A-Z]?[a-z]{2,15}+){1,3}|[a-z]|[A-Z]{1,5})?\d{0,9}\z)");
    static const QRegularExpression separator("[-_.+~]");
    const auto isWord = [](const QString& text) { return text.contains(word); };
    for (const QString& part : QUrl(address).path().split('/')) {
        if (!part.endsWith(".html") && !std::ranges::all_of(part.split(separator), isWord)) {
            rememberSecret(part);
        }
    }
}

Json jsonWithoutCredentials(Json json) {
    if (json.is_string()) {
        return withoutCredentials(json.get<QString>());
    }
    if (json.is_structured()) {
        for (Json& value : json) {
            value = jsonWithoutCredentials(std::move(value));
        }
    }
    return json;
}

QString withEncodedCredentials(const QString& address) {
    const qsizetype start = address.indexOf("://") + 3;
    const qsizetype length = address.contains("://") ? endOfCredentials(address.sliced(start)) : -1;
    if (length < 0) {
        return address;
    }
    const QString credentials = address.sliced(start, length);
    QString encoded = percentEncoded(credentials.section(':', 0, 0));
    if (credentials.contains(':')) {
        encoded += ':' + percentEncoded(credentials.section(':', 1));
    }
    return address.first(start) + encoded + address.sliced(start + length);
}

void encodeProxyCredentials() {
    static const QRegularExpression scheme(R"(\A\w+://)");
    for (const char* name :
         {"http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "PIP_PROXY"}) {
        if (const QString proxy = qEnvironmentVariable(name); proxy.contains('@')) {
            qputenv(name, withEncodedCredentials(proxy.contains(scheme) ? proxy : "http://" + proxy).toUtf8());
        }
    }
}

QUrl withCredentialsOf(QUrl link, const QUrl& index) {
    const auto originOf = [](const QUrl& url) {
        return std::tuple(url.scheme(), url.host(), url.port(url.scheme() == "https" ? 443 : 80));
    };
    if (!index.userInfo().isEmpty() && originOf(link) == originOf(index)) {
        link.setUserInfo(index.userInfo(QUrl::FullyEncoded));
    }
    return link;
}

} // namespace torchsetup
