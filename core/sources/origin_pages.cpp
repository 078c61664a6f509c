#include "sources/origin_pages.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/task_group.h"
#include "download/http.h"
#include "packaging/package_origin.h"
#include "project/read/entries.h"

#include <QDir>

namespace torchsetup {
namespace {

std::vector<WheelLink> linksInFolder(const QString& path, const QUrl& url) {
    const QString page = QFileInfo(path).isDir() ? path + "/index.html" : path;
    if (const auto text = readFile(page, 64 * mebibyte)) {
        return parseIndexPage(*text, url, SourcePackages::Listed);
    }
    std::vector<WheelLink> links;
    for (const QFileInfo& file : QDir(path).entryInfoList(QDir::Files)) {
        if (const auto link = linkToPackage(QUrl::fromLocalFile(file.absoluteFilePath()))) {
            links.push_back(*link);
        }
    }
    return links;
}

} // namespace

Failed originUnreachable(const QString& origin, const QString& detail) {
    return fail(codes::originUnreachable,
                Text::tr("%1 cannot be reached. It may hold packages of your own, and public ones with the same names "
                         "must not take their place.")
                    .arg(withoutCredentials(origin)),
                Text::tr("Check the connection, the address and its password, and try again."),
                withoutCredentials(detail));
}

Result<std::vector<WheelLink>> OriginPages::read(const QUrl& page, const QString& shown, bool mayBeAbsent) {
    if (page.isLocalFile()) {
        return linksInFolder(page.toLocalFile(), page);
    }
    {
        const std::scoped_lock lock(mutex_);
        if (pages_.contains(page)) {
            return pages_.value(page);
        }
        if (unreachable_.contains(shown)) {
            return Failed(unreachable_.value(shown));
        }
    }
    const Reply reply = getIndexPage(page, task_);
    if (task_.isCancelled()) {
        return cancelled();
    }
    const std::scoped_lock lock(mutex_);
    const bool isAbsent = mayBeAbsent && reply.head.saysNotHere() && reply.head.status != 401;
    if (!reply.failure.isEmpty() && !isAbsent) {
        return Failed(*unreachable_.insert(shown, originUnreachable(shown, reply.failure).value()));
    }
    return *pages_.insert(
        page, parseIndexPage(reply.body, withCredentialsOf(reply.head.finalUrl, page), SourcePackages::Listed));
}

Result<std::vector<WheelLink>> OriginPages::filesOn(const QString& index, const QString& package) {
    auto links = read(fileUrlIn(QUrl(index), package + '/'), index, true);
    if (links) {
        std::erase_if(*links, [&](const WheelLink& link) { return link.wheel.project != package; });
    }
    return links;
}

Result<std::vector<WheelLink>> OriginPages::filesListedAt(const QString& page) {
    return read(QUrl(page), page, false);
}

void OriginPages::prefetch(const QStringList& indexes, const QStringList& packages) {
    constexpr size_t atOnce = 4;
    for (const QString& index : indexes) {
        parallelMap(packages, atOnce, [&](const QString& package) { return filesOn(index, package); });
    }
}

bool isFileOfPypi(const QUrl& file, const Catalog& catalog) {
    static const QRegularExpression pypisPath(R"(packages/[0-9a-f]{2}/[0-9a-f]{2}/[0-9a-f]{60}/[^/]+\z)");
    return !file.isLocalFile() && (file.path().contains(pypisPath) || isPublicIndex(file.toString(), catalog));
}

bool isPublicFile(const QUrl& file, const SourceList& sources, const Catalog& catalog) {
    const auto isOnIt = [&](const Source& source) {
        const QUrl url(source.address);
        return source.isUrl() && !source.isPrivate && url.host() == file.host() && url.port() == file.port();
    };
    return isFileOfPypi(file, catalog) || std::ranges::any_of(sources.pypi, isOnIt) ||
           std::ranges::any_of(sources.ofBuilds(), isOnIt);
}

QString withKnownCredentials(const QString& address, const QStringList& knownIndexes) {
    if (!address.startsWith("http")) {
        return address;
    }
    QUrl url(address);
    for (const QString& index : knownIndexes) {
        if (isSameAddress(index, address)) {
            return index;
        }
        if (url.userInfo().isEmpty()) {
            url = withCredentialsOf(url, QUrl(index));
        }
    }
    return url.toString(QUrl::FullyEncoded);
}

} // namespace torchsetup
