#include "sources/wheel_finder.h"

#include "packaging/wheel_name.h"
#include "sources/ranking.h"

#include <QFileInfo>

namespace torchsetup {

WheelFinder::WheelFinder(std::vector<Source> sources, std::vector<Source> indexes, const Catalog& catalog)
    : listings_(std::move(sources)), indexes_(std::move(indexes)), catalog_(catalog) {}

RemoteFile WheelFinder::remoteFile(const std::vector<Offer>& offers, const Build& build) const {
    RemoteFile file{.name = offers.front().link.fileName};
    // The hash of a source that the user chose wins, then the catalog's, then that of PyTorch's own index.
    QString indexHash;
    for (const Source& source : listings_.sources()) {
        const auto offer = std::ranges::find_if(
            offers, [&](const Offer& each) { return each.source == &source && each.link.fileName == file.name; });
        if (offer != offers.end() && source.hasTrustedHashes) {
            QString& hash = source.isBuiltIn ? indexHash : file.sha256;
            hash = hash.isEmpty() ? offer->link.sha256 : hash;
        }
        if (source.isBuiltIn && !source.isAmds && source.serves(build.folder()) && file.name.contains('+') &&
            torchPackages().contains(offers.front().link.wheel.project)) {
            // A mirror's listing may point back at PyTorch's host, or be out of date, but its layout is known.
            file.mirrors.push_back(
                {source.name, fileUrlIn(QUrl(source.addressFor(build.folder())), file.name), source.connections});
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

// Learns the size, and puts the mirrors that answered first. False when none has the file.
bool WheelFinder::checkMirrors(RemoteFile& file, const Task& task) const {
    const QStringList late = listings_.lateSources();
    std::vector<Mirror> punctual = file.mirrors;
    std::erase_if(punctual, [&](const Mirror& mirror) { return late.contains(mirror.name); });
    const Presence presence = checkPresence(punctual, task);
    file.size = presence.size;
    std::ranges::stable_partition(file.mirrors,
                                  [&](const Mirror& mirror) { return presence.holders.contains(mirror.name); });
    return !presence.isAbsent;
}

FoundWheels WheelFinder::findPinned(const Build& build, const Task& task) {
    const auto fits = [&](const WheelLink& link) { return link.wheel.fits(build.os, build.python, build.glibc); };
    FoundWheels found{FoundWheels::Status::Found, build};
    for (const PinnedPackage& pinned : build.packages) {
        const QString& package = pinned.name;
        const auto offers = listings_.offers(build.folder(), package, fits, task);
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
        if (matching.empty() && package == "torch" && build.isServedByPypi() && !build.isNightly()) {
            matching = offersOfVersion(build.release.text());
            found.build = matching.empty() ? build : build.asOnPypi();
        }
        RemoteFile file = matching.empty() ? RemoteFile() : remoteFile(matching, build);
        if (!file.localCopy.isEmpty() || checkMirrors(file, task)) {
            file.size = file.size ? file.size : matching.front().link.size;
            found.files.push_back(file);
            found.isYanked =
                found.isYanked || std::ranges::any_of(matching, [](const Offer& each) { return each.link.isYanked; });
        } else if (!found.files.empty() && !found.files.front().localCopy.isEmpty() && listings_.waitForLateSources()) {
            return findPinned(build, task);
        } else if (!pinned.isRequired || (!found.files.empty() && !found.files.front().localCopy.isEmpty())) {
            found.build.leaveOut(package); // the user's own torch is not given up for lack of a companion
        } else {
            return {FoundWheels::Status::Missing, build, {}, package + ' ' + found.build.versionOf(package)};
        }
    }
    return found;
}

FoundWheels WheelFinder::find(const Build& build, const Task& task) {
    const FoundWheels found = findPinned(build, task);
    const Accelerator& accelerator = found.build.accelerator;
    // The built-in builds for CUDA and the CPU need nothing but PyPI and their GPU libraries, which are found apart.
    const bool mayHaveOwnNeeds =
        accelerator.isRocm() || accelerator.isXpu() || build.isNightly() ||
        (build.learnt && build.learnt->pinsOthers && found.build.versionOf("torch").contains("+cu"));
    return found.status == FoundWheels::Status::Found && mayHaveOwnNeeds ? withOwnNeeds(found, task) : found;
}

} // namespace torchsetup
