#include "system/proxy.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QRegularExpression>

#include <windows.h>

#include <winhttp.h>

#include <mutex>
#include <optional>

namespace torchsetup {
namespace {

QString takeString(LPWSTR text) {
    QString copy = text != nullptr ? QString::fromWCharArray(text) : QString();
    GlobalFree(text);
    return copy;
}

QStringList proxyEntriesIn(const QString& list) {
    static const QRegularExpression separators(R"([;\s]+)");
    return list.split(separators, Qt::SkipEmptyParts);
}

bool isBypassed(const QUrl& url, const QString& bypassList) {
    for (const QString& entry : proxyEntriesIn(bypassList)) {
        const bool matches =
            entry == "<local>"
                ? !url.host().contains('.')
                : QRegularExpression::fromWildcard(entry, Qt::CaseInsensitive).match(url.host()).hasMatch();
        if (matches) {
            return true;
        }
    }
    return false;
}

// The list is "host:port" or "http=host:port;https=host:port". Even the https entry names a plain HTTP proxy.
QString pickProxy(const QUrl& url, const QString& list) {
    QString socks;
    for (const QString& entry : proxyEntriesIn(list)) {
        const QString address = entry.section('=', -1);
        if (!entry.contains('=') || entry.startsWith(url.scheme() + '=')) {
            return address.contains("://") ? address : "http://" + address;
        }
        if (entry.startsWith("socks=")) {
            socks = "socks5h://" + address;
        }
    }
    return socks;
}

// No answer when the script cannot be found or run.
std::optional<QString> askProxyScript(const QUrl& url, const QString& scriptUrl) {
    HINTERNET session = WinHttpOpen(L"TorchSetup", WINHTTP_ACCESS_TYPE_NO_PROXY, nullptr, nullptr, 0);
    constexpr int timeoutMilliseconds = 5000;
    WinHttpSetTimeouts(session, timeoutMilliseconds, timeoutMilliseconds, timeoutMilliseconds, timeoutMilliseconds);
    const std::wstring script = scriptUrl.toStdWString();
    WINHTTP_AUTOPROXY_OPTIONS options{};
    options.fAutoLogonIfChallenged = TRUE;
    if (script.empty()) {
        options.dwFlags = WINHTTP_AUTOPROXY_AUTO_DETECT;
        options.dwAutoDetectFlags = WINHTTP_AUTO_DETECT_TYPE_DHCP | WINHTTP_AUTO_DETECT_TYPE_DNS_A;
    } else {
        options.dwFlags = WINHTTP_AUTOPROXY_CONFIG_URL;
        options.lpszAutoConfigUrl = script.c_str();
    }
    WINHTTP_PROXY_INFO answer{};
    // The script may be anyone's on the local network, so it gets no password, path or query.
    const QUrl origin = url.adjusted(QUrl::RemoveUserInfo).resolved(QUrl("/"));
    const bool answered = WinHttpGetProxyForUrl(session, qUtf16Printable(origin.toString()), &options, &answer);
    WinHttpCloseHandle(session);
    takeString(answer.lpszProxyBypass);
    const QString list = takeString(answer.lpszProxy);
    return answered ? std::optional(pickProxy(url, list)) : std::nullopt;
}

QString lookUp(const QUrl& url) {
    WINHTTP_CURRENT_USER_IE_PROXY_CONFIG settings{};
    if (!WinHttpGetIEProxyConfigForCurrentUser(&settings)) {
        return {};
    }
    const QString script = takeString(settings.lpszAutoConfigUrl);
    const QString list = takeString(settings.lpszProxy);
    const QString bypass = takeString(settings.lpszProxyBypass);
    // Discovery is on by default and slow to fail, so one failure ends it.
    static bool discoveryFailed = false;
    if (!script.isEmpty() || (settings.fAutoDetect && !discoveryFailed)) {
        if (const auto answer = askProxyScript(url, script)) {
            return *answer;
        }
        discoveryFailed = script.isEmpty();
    }
    return isBypassed(url, bypass) ? QString() : pickProxy(url, list);
}

} // namespace

QString systemProxyFor(const QUrl& url) {
    const bool isLoopback = url.host() == "localhost" || url.host().startsWith("127.") || url.host() == "::1";
    if (isLoopback || !qEnvironmentVariableIsEmpty(qPrintable(url.scheme() + "_proxy")) ||
        !qEnvironmentVariableIsEmpty("all_proxy")) {
        return {};
    }
    // Remembered only briefly: users switch their proxy on or off when a download fails.
    static std::mutex mutex;
    static QHash<QUrl, std::pair<QString, QDeadlineTimer>> answers;
    const std::scoped_lock lock(mutex);
    auto& [proxy, validity] = answers[url.resolved(QUrl("/"))];
    if (validity.hasExpired()) {
        proxy = lookUp(url);
        validity.setRemainingTime(std::chrono::seconds(15));
    }
    return proxy;
}

} // namespace torchsetup
