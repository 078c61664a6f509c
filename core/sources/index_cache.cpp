#include "sources/index_cache.h"

#include "base/credentials.h"
#include "download/http.h"

#include <QDir>

namespace torchsetup {

std::optional<std::vector<WheelLink>> IndexCache::page(const QUrl& url, const Source& source, const Task& task) {
    {
        const std::scoped_lock lock(mutex_);
        if (pages_.contains(url)) {
            return pages_.value(url);
        }
        if (unreachable_.contains(source.name)) {
            return std::nullopt;
        }
    }
    const Reply reply = getIndexPage(url, task);
    const auto links = parseIndexPage(reply.body, withCredentialsOf(reply.head.finalUrl, url), SourcePackages::Listed);
    const std::scoped_lock lock(mutex_);
    if (!reply.isAnswer()) {
        unreachable_.insert(source.name, reply.failure);
        worst_.add(reply.fault, source.name);
        return std::nullopt;
    }
    sawWheel_ = sawWheel_ || !links.empty();
    const NetworkFault seen = reply.failure.isEmpty() ? NetworkFault::LoginPage : reply.fault;
    suspected_.insert(source.name, suspected_.value(source.name, seen) == seen ? seen : NetworkFault::None);
    return *pages_.insert(url, links);
}

bool IndexCache::strikeOffEmptySources() {
    const std::scoped_lock lock(mutex_);
    if (sawWheel_) {
        return false;
    }
    for (const auto& [source, fault] : suspected_.asKeyValueRange()) {
        if (fault != NetworkFault::None) {
            unreachable_.insert(source, fault == NetworkFault::LoginPage
                                            ? Text::tr("it sent a web page with no packages")
                                        : fault == NetworkFault::Banned ? "HTTP 403"
                                                                        : "HTTP 401");
            worst_.add(fault, source);
        }
    }
    return worst_.fault != NetworkFault::None;
}

std::optional<std::vector<WheelLink>> IndexCache::wheelsOf(const Source& source, const IndexFolder& folder,
                                                           const QString& project, const Task& task) {
    const QString address = source.addressFor(folder);
    QStringList places{address + '/' + project + '/', address + '/'};
    if (source.listing == Source::Listing::Flat) {
        places.removeFirst();
    } else if (address.endsWith(".html")) {
        places = {address};
    }
    for (const QString& place : places) {
        auto links = source.isUrl() ? page(QUrl(place), source, task) : source.wheels;
        if (links) {
            std::erase_if(*links, [&](const WheelLink& link) { return link.wheel.project != project; });
        }
        if (!links || !links->empty()) {
            return links;
        }
    }
    return std::vector<WheelLink>();
}

SourceErrors IndexCache::errors() {
    const std::scoped_lock lock(mutex_);
    QStringList lines;
    for (const auto& [source, why] : unreachable_.asKeyValueRange()) {
        lines << source + ": " + why;
    }
    lines.sort();
    return {lines, worst_};
}

} // namespace torchsetup
