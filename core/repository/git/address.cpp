#include "repository/git/address.h"

#include "base/credentials.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace torchsetup {
namespace {

QString withoutGitSuffix(const QString& path) {
    return path.endsWith(".git") ? path.chopped(4) : path;
}

// Empty for text that is no address.
QString withHttpScheme(const QString& text) {
    static const QRegularExpression http(R"(\A(?:git\+)?(https?://.+))", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression other(
        R"(\A(?:(?:git\+)?(?:ssh|git)://(?:[\w.-]+@)?([\w.-]+)(?::\d+)?/|[\w.-]+@([\w.-]+):/?)(.+))");
    static const QRegularExpression bare(R"(\A[a-z\d-]+(\.[a-z\d-]+)*\.(com|org|net|cn|co|io)/[^/]+/[^/]+)");
    if (const auto match = http.match(text); match.hasMatch()) {
        return withEncodedCredentials(match.captured(1));
    }
    if (const auto match = other.match(text); match.hasMatch()) {
        return "https://" + match.captured(1) + match.captured(2) + '/' + match.captured(3);
    }
    return text.contains(bare) && !QFileInfo::exists(text) ? "https://" + text : QString();
}

} // namespace

QString RepositoryAddress::name() const {
    return withoutGitSuffix(url.fileName());
}

QString RepositoryAddress::shown() const {
    return withoutGitSuffix(url.toString(QUrl::RemoveUserInfo)) + (place.isEmpty() ? QString() : "/tree/" + place);
}

std::optional<RepositoryAddress> parseRepositoryAddress(const QString& typed) {
    static const QRegularExpression command(R"(\A(\$ )?git clone (--?[\w-]+(=\S+| \d+)? )*|["'<>])");
    static const QRegularExpression page(
        R"(\A(/[^/]+/.+?)(?:/-)?/(?:(?:tree|blob|commit|src/branch|releases/tag)/(.+)|archive/(?:refs/(?:heads|tags)/)?(.+)\.zip)\z)");
    QUrl url(withHttpScheme(typed.simplified().remove(command)));
    if (!url.isValid() || url.host().isEmpty()) {
        return std::nullopt;
    }
    url = url.adjusted(QUrl::RemoveQuery | QUrl::RemoveFragment | QUrl::StripTrailingSlash);
    const auto parts = page.match(url.path());
    // GitLab puts the ZIP's own name after the ref.
    const QString archived =
        url.path().contains("/-/archive/") ? parts.captured(3).section('/', 0, -2) : parts.captured(3);
    if (parts.hasMatch()) {
        url.setPath(parts.captured(1));
    }
    return RepositoryAddress{url, parts.captured(2) + archived};
}

} // namespace torchsetup
