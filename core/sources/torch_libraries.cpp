#include "sources/torch_libraries.h"

#include "base/task_group.h"
#include "sources/fastest_sources.h"
#include "sources/index_cache.h"
#include "sources/ranking.h"
#include "sources/wheel_finder.h"
#include "sources/wheel_metadata.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

// Follows the requirements without a solver, since a new computer has no Python to run one yet. That is enough for
// these wheels, whose versions torch pins.
class LibraryWalk {
public:
    LibraryWalk(const Build& build, const SourceList& sources, const Context& context)
        : build_(build), sources_(sources), catalog_(context.catalog), task_(context.task) {}

    TorchLibraries run(const std::vector<Requirement>& needs) {
        require(needs, {});
        for (QStringList names = unsettled(); !names.isEmpty() && !task_.isCancelled(); names = unsettled()) {
            lookUp(names);
            for (const QString& name : names) {
                require(requirementsIn(libraries_[name].found.metadata), libraries_[name].extras);
            }
        }
        return result();
    }

private:
    struct Found {
        std::optional<RemoteFile> file;
        bool isOfOwnIndex = false;
        QString metadata;

        QString version() const { return file ? WheelName::parse(file->name).value().version : QString(); }
    };

    struct Library {
        Specifier range;
        QStringList extras;
        Found found;
        bool isSettled = false;
    };

    void require(const std::vector<Requirement>& needs, const QStringList& askedExtras) {
        for (const Requirement& need : needs) {
            if (!need.name.contains(catalog_.packages.gpuLibraries) || !build_.versionOf(need.name).isEmpty() ||
                !need.appliesTo(build_.os, build_.python, askedExtras)) {
                continue;
            }
            Library& library = libraries_[need.name];
            library.range.narrow(need.range);
            if (library.found.file && !library.range.allows(library.found.version())) {
                library.isSettled = false;
            }
            for (const QString& extra : need.extraNames()) {
                if (!library.extras.contains(extra)) {
                    library.extras << extra;
                    library.isSettled = false;
                }
            }
        }
    }

    QStringList unsettled() const {
        QStringList names;
        for (const auto& [name, library] : libraries_) {
            if (!library.isSettled) {
                names << name;
            }
        }
        return names;
    }

    void lookUp(const QStringList& names) {
        if (!indexes_) {
            indexes_ = indexesToAsk(sources_.pypi, task_);
        }
        const size_t atOnce = indexes_->empty() ? 1 : static_cast<size_t>(indexes_->front().connections);
        const auto found =
            parallelMap(names, atOnce, [this](const QString& name) { return find(name, libraries_.at(name).range); });
        for (qsizetype index = 0; index < names.size(); ++index) {
            libraries_[names[index]].found = found[index];
            libraries_[names[index]].isSettled = true;
        }
    }

    Found find(const QString& name, const Specifier& range) {
        Found found{findInFolders(name, range)};
        if (!found.file) {
            found.file = findOnIndexes(name, range);
        }
        if (!found.file) {
            found.file =
                WheelFinder(sources_.ofBuilds(), {}, catalog_).findNeed({.name = name, .range = range}, build_, task_);
            found.isOfOwnIndex = true;
        }
        if (found.file) {
            found.metadata = WheelPeek(*found.file, task_).metadata();
        }
        return found;
    }

    std::optional<RemoteFile> findInFolders(const QString& name, const Specifier& range) const {
        for (const Source& source : sources_.torch) {
            if (const auto link = newestWheel(source.wheels, name, range, build_.os, build_.python, build_.glibc)) {
                const QString path = link->url.toLocalFile();
                return RemoteFile{.name = link->fileName, .size = QFileInfo(path).size(), .localCopy = path};
            }
        }
        return std::nullopt;
    }

    std::optional<RemoteFile> findOnIndexes(const QString& name, const Specifier& range) {
        for (size_t asked = 0; asked < indexes_->size(); ++asked) {
            const Mirror& index = indexes_->at(asked);
            const auto links = pages_.page(fileUrlIn(indexUrlOf(index), name + '/'), {index.name}, task_);
            const auto link =
                links ? newestWheel(*links, name, range, build_.os, build_.python, build_.glibc) : std::nullopt;
            if (link) {
                RemoteFile file{link->fileName, mirrorsOnIndexes(link->url, *indexes_, asked), link->sha256,
                                link->size};
                if (!file.size) {
                    file.size = checkPresence({file.mirrors.front()}, task_).size;
                }
                return file;
            }
        }
        return std::nullopt;
    }

    TorchLibraries result() const {
        TorchLibraries all;
        for (const auto& [name, library] : libraries_) {
            const Found& found = library.found;
            if (!found.file) {
                all.missing << name + library.range.text();
                continue;
            }
            (found.isOfOwnIndex ? all.ofOwnIndex : all.files).push_back(*found.file);
            all.areAllRead = all.areAllRead && !found.metadata.isEmpty();
        }
        std::ranges::stable_sort(all.files, std::greater(), &RemoteFile::size);
        return all;
    }

    const Build& build_;
    const SourceList& sources_;
    const Catalog& catalog_;
    const Task& task_;
    std::optional<std::vector<Mirror>> indexes_;
    IndexCache pages_;
    std::map<QString, Library> libraries_;
};

} // namespace

TorchLibraries findLibrariesOf(const RemoteFile& torch, const Build& build, const SourceList& sources,
                               const Context& context) {
    const QString metadata = WheelPeek(torch, context.task).metadata();
    if (metadata.isEmpty()) {
        return {.areAllRead = false};
    }
    TorchLibraries libraries = findLibraries(requirementsIn(metadata), build, sources, context);
    libraries.torchMetadata = metadata;
    return libraries;
}

TorchLibraries findLibraries(const std::vector<Requirement>& needs, const Build& build, const SourceList& sources,
                             const Context& context) {
    return LibraryWalk(build, sources, context).run(needs);
}

} // namespace torchsetup
