#include "packaging/index_page.h"

#include "base/credentials.h"
#include "base/json.h"
#include "base/text.h"
#include "packaging/requirement.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

// Qt's entity decoder is in its GUI library, which core does not link. Addresses hold only these forms.
QString decodeEntities(const QString& text) {
    static const QRegularExpression numeric(R"(&#(?:(\d{1,5})|[xX]([0-9a-fA-F]{1,4}));)");
    QString decoded = text;
    for (const auto& match : numeric.globalMatch(text)) {
        const int code = match.capturedLength(1) > 0 ? match.captured(1).toInt() : match.captured(2).toInt(nullptr, 16);
        decoded.replace(match.captured(), QChar(static_cast<char16_t>(code)));
    }
    return decoded.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
}

std::optional<WheelName> nameOfSourcePackage(const QString& fileName) {
    static const QRegularExpression pattern(R"(\A(\w[\w.-]*)-(\d[\w.+!]*)\.(?:tar\.gz|zip)\z)");
    const auto match = pattern.match(fileName);
    return match.hasMatch() ? std::optional(WheelName{normalisedProject(match.captured(1)), match.captured(2)})
                            : std::nullopt;
}

std::vector<WheelLink> linksInHtml(const QString& html, const QUrl& pageUrl) {
    static const QRegularExpression anchor(R"re(<a\s(?:[^<>]*?\s)?href\s*=\s*(?|"([^"]*)"|'([^']*)'|([^\s>]+)))re",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression pythons(R"re(\A<a[^>]*?\sdata-requires-python="([^"]*)")re");
    static const QRegularExpression yanked(R"re(\A<a[^>]*?\sdata-yanked\b)re");
    static const QRegularExpression uploaded(R"re(\A<a[^>]*?\sdata-upload-time="([\d-]{10}))re");
    constexpr qsizetype longestAnchor = 1000;
    std::vector<WheelLink> links;
    for (const auto& match : anchor.globalMatch(html)) {
        // Entities first: Aliyun writes + as &#43;, whose # would otherwise start the fragment.
        const QUrl url = pageUrl.resolved(QUrl(decodeEntities(match.captured(1))));
        const QString tag = html.mid(match.capturedStart(), longestAnchor);
        if (auto link = linkToPackage(url, url.fragment().section("sha256=", 1),
                                      decodeEntities(pythons.match(tag).captured(1)))) {
            link->isYanked = tag.contains(yanked);
            link->uploaded = QDate::fromString(uploaded.match(tag).captured(1), Qt::ISODate);
            links.push_back(*link);
        }
    }
    return links;
}

std::vector<WheelLink> linksInJson(const Json& page, const QUrl& pageUrl) {
    std::vector<WheelLink> links;
    for (const Json& file : page.value("files", Json::array())) {
        if (!file.is_object()) {
            continue;
        }
        if (auto link = linkToPackage(pageUrl.resolved(QUrl(textOrEmpty(file, "url"))),
                                      textOrEmpty(file.value("hashes", Json()), "sha256"),
                                      textOrEmpty(file, "requires-python"))) {
            const Json size = file.value("size", Json());
            const Json yanked = file.value("yanked", Json());
            link->size = size.is_number_unsigned() ? std::optional(size.get<qint64>()) : std::nullopt;
            link->isYanked = yanked.is_string() || yanked == true;
            link->uploaded = QDate::fromString(textOrEmpty(file, "upload-time").left(10), Qt::ISODate);
            links.push_back(*link);
        }
    }
    return links;
}

} // namespace

std::optional<WheelLink> linkToPackage(QUrl url, const QString& sha256, const QString& pythons) {
    static const QRegularExpression hash(R"(\A[0-9a-fA-F]{64}\z)");
    const QString fileName = url.fileName();
    const auto wheel = fileName.endsWith(".whl") ? WheelName::parse(fileName) : nameOfSourcePackage(fileName);
    if (!wheel) {
        return std::nullopt;
    }
    url.setFragment({});
    url.setPath(url.path(QUrl::FullyEncoded).replace('+', "%2B"), QUrl::StrictMode);
    return WheelLink{fileName, *wheel, url, hash.match(sha256).captured().toLower(),
                     Specifier::parse(pythons).value_or(Specifier())};
}

std::vector<WheelLink> parseIndexPage(const QByteArray& page, const QUrl& pageUrl, SourcePackages sourcePackages) {
    auto links = page.trimmed().startsWith('{') ? linksInJson(objectOrEmpty(page), pageUrl)
                                                : linksInHtml(decodeText(page), pageUrl);
    if (sourcePackages == SourcePackages::LeftOut) {
        std::erase_if(links, std::mem_fn(&WheelLink::isSourcePackage));
    }
    // A server must not lead to a file on this computer.
    std::erase_if(links, [&](const WheelLink& link) {
        return !link.url.scheme().startsWith("http") && !(pageUrl.isLocalFile() && link.url.isLocalFile());
    });
    for (WheelLink& link : links) {
        link.url = withCredentialsOf(link.url, pageUrl);
    }
    return links;
}

QString WheelLink::address() const {
    return url.toString(QUrl::FullyEncoded | QUrl::RemoveFragment) + (sha256.isEmpty() ? "" : "#sha256=" + sha256);
}

std::optional<WheelLink> newestWheel(std::vector<WheelLink> links, const QString& project, const Specifier& range,
                                     Os os, const Version& python, const std::optional<Version>& glibc) {
    const auto versionOf = [](const WheelLink& link) { return PackageVersion::parse(link.wheel.version); };
    std::erase_if(links, [&](const WheelLink& link) {
        const auto version = versionOf(link);
        return !version || link.wheel.project != project || !range.allows(*version) || !link.fits(os, python, glibc) ||
               ((link.isYanked || version->isPrerelease()) && range.pinned().isEmpty());
    });
    return links.empty() ? std::nullopt : std::optional(std::ranges::max(links, {}, versionOf));
}

QUrl fileUrlIn(const QUrl& folder, const QString& fileName) {
    QUrl url = folder.adjusted(QUrl::StripTrailingSlash);
    const QString base = url.path(QUrl::FullyEncoded);
    url.setPath((base == "/" ? base : base + '/') + QUrl::toPercentEncoding(fileName, "/"), QUrl::StrictMode);
    return url;
}

} // namespace torchsetup
