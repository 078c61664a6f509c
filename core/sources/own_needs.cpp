// The part of WheelFinder that finds what only a build's own index has, such as Triton for Intel or AMD's runtime. The
// solver then gets these as files, and never sees that index, which so cannot replace any other package.
#include "base/task_group.h"
#include "download/http.h"
#include "packaging/pure_source.h"
#include "sources/wheel_finder.h"
#include "sources/wheel_metadata.h"

#include <QCryptographicHash>

namespace torchsetup {
namespace {

QString sha256Of(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

std::optional<RemoteFile> wheelFromSource(const std::vector<Offer>& offers, const Specifier& range, const Task& task) {
    for (const auto& [source, link] : offers) {
        if (!link.isSourcePackage() || range.pinned().isEmpty() || !range.allows(link.wheel.version)) {
            continue;
        }
        const QByteArray package = httpGet(link.url, task).body;
        const QString name =
            QString(link.wheel.project).replace('-', '_') + '-' + link.wheel.version + "-py3-none-any.whl";
        const QByteArray wheel = wheelOfPureSource(package, name);
        if (!wheel.isEmpty() && (link.sha256.isEmpty() || link.sha256 == sha256Of(package))) {
            return RemoteFile{.name = name, .sha256 = sha256Of(wheel), .size = wheel.size(), .content = wheel};
        }
    }
    return std::nullopt;
}

} // namespace

// An index that cannot be asked has none of them.
std::vector<Requirement> WheelFinder::notOnPypi(std::vector<Requirement> needs, const Build& build, const Task& task) {
    constexpr size_t atOnce = 2; // the fewest connections that any mirror allows
    std::vector<Requirement> lacking;
    std::mutex mutex;
    std::ignore = forEachInParallel(atOnce, atOnce, task, [&](size_t first, const Task& shared) {
        Listings indexes(indexes_, Listings::Patience::Brief);
        for (size_t index = first; index < needs.size(); index += atOnce) {
            const Requirement& need = needs[index];
            const auto fits = [&](const WheelLink& link) {
                return newestWheel({link}, need.name, need.range, build.os, build.python, build.glibc).has_value();
            };
            if (indexes.offers({Accelerator::cpu()}, need.name, fits, shared).value_or(std::vector<Offer>()).empty()) {
                const std::scoped_lock lock(mutex);
                lacking.push_back(need);
            }
        }
        return Result<>();
    });
    std::ranges::sort(lacking, {}, &Requirement::name);
    return lacking;
}

std::optional<RemoteFile> WheelFinder::findNeed(const Requirement& need, const Build& build, const Task& task) {
    const auto isAllowed = [&](const WheelLink& link) { return need.range.allows(link.wheel.version); };
    auto offers = listings_.offers(build.folder(), need.name, isAllowed, task).value_or(std::vector<Offer>());
    const auto newest = newestWheel(linksOf(offers), need.name, need.range, build.os, build.python, build.glibc);
    if (!newest) {
        return wheelFromSource(offers, need.range, task);
    }
    std::erase_if(offers, [&](const Offer& offer) { return offer.link.fileName != newest->fileName; });
    RemoteFile file = remoteFile(offers, build);
    return !file.localCopy.isEmpty() || checkMirrors(file, task) ? std::optional(file) : std::nullopt;
}

FoundWheels WheelFinder::withOwnNeeds(FoundWheels found, const Task& task) {
    Build& build = found.build;
    // A wheel is looked at again when it is asked for with another extra.
    std::vector<std::pair<size_t, QStringList>> toRead;
    for (size_t index = 0; index < found.files.size(); ++index) {
        toRead.emplace_back(index,
                            QStringList(build.gfxTargets).replaceInStrings(QRegularExpression("^"), deviceExtraPrefix));
    }
    QHash<size_t, QString> metadata;
    QSet<QString> seen;
    for (size_t next = 0; next < toRead.size() && !task.isCancelled(); ++next) {
        const auto [index, extras] = toRead[next];
        if (!metadata.contains(index)) {
            metadata.insert(index, WheelPeek(found.files[index], task).metadata());
        }
        if (metadata[index].isEmpty() && build.accelerator.isRocm()) {
            return {
                FoundWheels::Status::Missing, build, {}, found.files[index].name}; // its device packages are unknown
        }
        std::vector<Requirement> own;
        std::vector<Requirement> pinned;
        for (const Requirement& need : requirementsIn(metadata[index])) {
            if (!need.appliesTo(build.os, build.python, extras) || torchPackages().contains(need.name) ||
                seen.contains(need.text())) {
                continue;
            }
            seen << need.text();
            if (need.name.contains(catalog_.packages.onBuildsOwnIndex)) {
                own.push_back(need);
            } else if (need.range.hasUpperBound()) {
                pinned.push_back(need);
            }
        }
        const size_t ownCount = own.size();
        std::ranges::copy(notOnPypi(pinned, build, task), std::back_inserter(own));
        for (size_t place = 0; place < own.size(); ++place) {
            const Requirement& need = own[place];
            const auto isIt = [&](const RemoteFile& file) {
                return normalisedProject(file.name.section('-', 0, 0)) == need.name;
            };
            if (const auto had = std::ranges::find_if(found.files, isIt); had != found.files.end()) {
                toRead.emplace_back(had - found.files.begin(), need.extraNames());
            } else if (const auto file = findNeed(need, build, task)) {
                toRead.emplace_back(found.files.size(), need.extraNames());
                found.files.push_back(*file);
                build.pin(need.name, file->name.section('-', 1, 1));
            } else if (place < ownCount && !notOnPypi({need}, build, task).empty()) {
                return {FoundWheels::Status::Missing, build, {}, need.text()};
            }
        }
    }
    return found;
}

} // namespace torchsetup
