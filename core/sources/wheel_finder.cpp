#include "sources/wheel_finder.h"

#include "base/task_group.h"
#include "sources/ranking.h"

#include <QFileInfo>

#include <map>

namespace torchsetup {

WheelFinder::WheelFinder(std::vector<Source> sources, const Catalog& catalog)
    : sources_(std::move(sources)), catalog_(catalog) {}

std::optional<std::vector<WheelFinder::Offer>> WheelFinder::offersOf(const Build& build, const QString& project,
                                                                     const Task& task) {
    // A source that lists nothing gives no answer.
    const auto answers = parallelMap(sources_, sources_.size(), [&](const Source& source) {
        return source.listing == Source::Listing::None ? std::nullopt
                                                       : indexCache_.wheelsOf(source, build.accelerator, project, task);
    });
    std::vector<Offer> offers;
    bool anyAnswered = false;
    for (size_t index = 0; index < sources_.size(); ++index) {
        anyAnswered = anyAnswered || answers[index];
        for (const WheelLink& link : answers[index].value_or(std::vector<WheelLink>())) {
            if (link.wheel.fits(build.os, build.python)) {
                offers.push_back({&sources_[index], link});
            }
        }
    }
    return anyAnswered ? std::optional(offers) : std::nullopt;
}

RemoteFile WheelFinder::remoteFile(const std::vector<Offer>& offers, const Build& build) const {
    RemoteFile file{.name = offers.front().link.fileName};
    // The hash of a source that the user chose wins, then the catalog's, then that of PyTorch's own index.
    QString indexHash;
    for (const Source& source : sources_) {
        const auto offer = std::ranges::find_if(
            offers, [&](const Offer& each) { return each.source == &source && each.link.fileName == file.name; });
        if (offer != offers.end() && source.hasTrustedHashes) {
            QString& hash = source.isBuiltIn ? indexHash : file.sha256;
            hash = hash.isEmpty() ? offer->link.sha256 : hash;
        }
        if (source.isBuiltIn && file.name.contains('+')) {
            // A mirror's listing may point back at PyTorch's host, or be out of date, but its layout is known.
            file.mirrors.push_back(
                {source.name, fileUrlIn(QUrl(source.addressFor(build.accelerator)), file.name), source.connections});
        } else if (offer != offers.end() && offer->link.url.isLocalFile()) {
            file.localCopy = offer->link.url.toLocalFile();
            file.size = QFileInfo(file.localCopy).size();
        } else if (offer != offers.end()) {
            file.mirrors.push_back({source.name, offer->link.url, source.connections});
        }
    }
    if (file.sha256.isEmpty()) {
        file.sha256 = catalog_.sha256ByFileName.value(file.name, indexHash);
    }
    return file;
}

FoundWheels WheelFinder::find(const Build& build, const Task& task) {
    FoundWheels found{FoundWheels::Status::Found, build};
    for (const PinnedPackage& pinned : build.packages) {
        const QString& package = pinned.name;
        const auto offers = offersOf(build, package, task);
        if (!offers) {
            return {FoundWheels::Status::Unreachable, build};
        }
        const auto offersOfVersion = [&](const QString& version) {
            std::vector<Offer> matching = *offers;
            std::erase_if(matching, [&](const Offer& offer) { return offer.link.wheel.version != version; });
            return matching;
        };
        auto matching = offersOfVersion(found.build.versionOf(package));
        // A wheel with no local tag is PyPI's build, wherever it lies.
        if (matching.empty() && package == "torch" && build.isServedByPypi()) {
            matching = offersOfVersion(build.release.text());
            found.build = matching.empty() ? build : build.asOnPypi();
        }
        RemoteFile file = matching.empty() ? RemoteFile() : remoteFile(matching, build);
        const Presence presence = file.localCopy.isEmpty() ? checkPresence(file.mirrors, task) : Presence{file.size};
        if (!presence.isAbsent) {
            file.size = presence.size ? presence.size : matching.front().link.size;
            found.files.push_back(file);
        } else if (!pinned.isRequired || (!found.files.empty() && !found.files.front().localCopy.isEmpty())) {
            found.build.leaveOut(package); // the user's own torch is not given up for lack of a companion
        } else {
            return {FoundWheels::Status::Missing, build, {}, package + ' ' + found.build.versionOf(package)};
        }
    }
    return found;
}

std::vector<CatalogBuild> WheelFinder::findNewerThanCatalog(const Build& like, const Task& task) {
    const auto versionsOf = [&](const QString& project) {
        std::map<Version, QString, std::greater<>> versions;
        for (const Offer& offer : offersOf(like, project, task).value_or(std::vector<Offer>())) {
            const QString tag = localTag(offer.link.wheel.version);
            const auto release = Version::parse(publicVersion(offer.link.wheel.version));
            if (release && !offer.link.isYanked &&
                (tag == like.accelerator.tag() || (tag.isEmpty() && like.isServedByPypi()))) {
                versions.emplace(*release, release->text() + '+' + like.accelerator.tag());
            }
        }
        return versions;
    };
    std::vector<CatalogBuild> newer;
    for (const auto& [release, version] : versionsOf("torch")) {
        if (release <= catalog_.builds.front().release) {
            break;
        }
        // Its partners are not known: the newest ones are tried, and pip refuses them if they do not fit.
        const auto newestOf = [&](const QString& project) {
            const auto versions = versionsOf(project);
            return versions.empty() ? QString() : versions.begin()->second;
        };
        CatalogBuild& build = newer.emplace_back(like);
        build.release = release;
        for (const QString& package : torchPackages()) {
            build.pin(package, package == "torch" ? version : newestOf(package));
        }
        for (PinnedPackage& package : build.packages) {
            package.isRequired = !catalog_.packages.optionalCompanions.contains(package.name);
        }
        build.oldestPython = build.newestPython = like.python.firstTwoParts();
        build.numpyBound.clear();
        build.untested = true;
    }
    return newer;
}

} // namespace torchsetup
