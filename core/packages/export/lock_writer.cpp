#include "packages/export/lock_writer.h"

#include "base/credentials.h"
#include "base/task_group.h"
#include "base/try.h"
#include "download/downloader.h"
#include "download/file_hash.h"
#include "project/export_heading.h"
#include "sources/available_build.h"
#include "sources/index_cache.h"
#include "sources/origin_pages.h"
#include "system/host.h"

namespace torchsetup {
namespace {

// JSON's strings are TOML's too.
QString tomlString(const QString& text) {
    return QString::fromStdString(Json(text).dump());
}

class LockWriter {
public:
    LockWriter(const FrozenEnvironment& frozen, const SourceList& sources, const Cache& cache, DownloadMeter& meter,
               const Context& context)
        : frozen_(frozen), sources_(sources), cache_(cache), meter_(meter), context_(context) {}

    Result<QString> text() {
        constexpr size_t atOnce = 2; // the fewest connections that any mirror allows
        const auto tables =
            parallelMap(frozen_.packages, atOnce, [this](const FrozenPackage& each) { return tableOf(each); });
        if (context_.task.isCancelled()) {
            return cancelled();
        }
        QStringList lines{
            exportHeading(frozen_.python, frozen_.torch, hostOs), R"(lock-version = "1.0")",
            R"(created-by = "torch-setup")",
            "requires-python = " + tomlString("==" + frozen_.python.firstTwoParts().text() + ".*"),
            QString(R"(environments = ["sys_platform == '%1'"])").arg(hostOs == Os::Windows ? "win32" : "linux")};
        QStringList lacking;
        for (size_t index = 0; index < tables.size(); ++index) {
            if (tables[index] && tables[index]->isEmpty()) {
                lacking << frozen_.packages[index].requirement();
            }
        }
        if (!lacking.isEmpty()) {
            return notFound(lacking);
        }
        for (size_t index = 0; index < tables.size(); ++index) {
            TRY(tables[index]);
            lines << "" << "[[packages]]" << "name = " + tomlString(frozen_.packages[index].name) << *tables[index];
        }
        return lines.join('\n') + (frozen_.packages.empty() ? "\npackages = []\n" : "\n");
    }

private:
    Failed notFound(const QStringList& lacking) {
        if (!hasAnswered_) {
            return noSourceReached(pages_.errors());
        }
        return suggesting(
            cannotBeMet(
                "cannot-lock",
                Text::tr("A lock names every package's file, and none was found for: %1").arg(lacking.join(", ")),
                Text::tr("Export to requirements.txt instead.")),
            {Text::tr("Name the index that has them."), "extra-index"});
    }

    // Its wheels for this Python or, failing those, its source package.
    std::vector<WheelLink> filesAmong(std::optional<std::vector<WheelLink>> listed, const FrozenPackage& package) {
        if (listed) {
            hasAnswered_ = true;
        }
        std::vector<WheelLink> links = listed.value_or(std::vector<WheelLink>());
        const auto version = PackageVersion::parse(package.version);
        std::erase_if(links, [&](const WheelLink& link) {
            return link.wheel.project != package.name || PackageVersion::parse(link.wheel.version) != version ||
                   link.url.isLocalFile() ||
                   !(link.isSourcePackage() || link.wheel.fits(hostOs, frozen_.python, hostGlibc()));
        });
        if (!std::ranges::all_of(links, &WheelLink::isSourcePackage)) {
            std::erase_if(links, std::mem_fn(&WheelLink::isSourcePackage));
        } else if (links.size() > 1) {
            links.resize(1);
        }
        return links;
    }

    QStringList knownIndexes() const {
        QStringList addresses;
        for (const auto* list : {&sources_.extraIndexes, &sources_.pypi}) {
            std::ranges::transform(*list, std::back_inserter(addresses), &Source::address);
        }
        return addresses;
    }

    std::vector<WheelLink> filesOf(const FrozenPackage& package) {
        const Task& task = context_.task;
        std::vector<WheelLink> files;
        if (package.page) {
            files = filesAmong(pages_.page(QUrl(package.page->address), *package.page, task), package);
        }
        std::vector<Source> indexes = sources_.extraIndexes;
        if (!package.index.isEmpty()) {
            indexes = {{package.index, withKnownCredentials(package.index, knownIndexes())}};
        } else if (!package.page) {
            std::ranges::copy(sources_.pypi, std::back_inserter(indexes));
        }
        if (package.page || package.isPinnedByTorch) {
            std::ranges::copy_if(sources_.ofBuilds(), std::back_inserter(indexes), [this](const Source& source) {
                return source.listing != Source::Listing::None && source.serves(frozen_.folder);
            });
        }
        for (auto index = indexes.begin(); index != indexes.end() && files.empty() && !task.isCancelled(); ++index) {
            files = filesAmong(pages_.wheelsOf(*index, frozen_.folder, package.name, task), package);
        }
        return files;
    }

    Result<QString> hashOf(const WheelLink& link) const {
        if (const QString known =
                link.sha256.isEmpty() ? context_.catalog.sha256ByFileName.value(link.fileName) : link.sha256;
            !known.isEmpty()) {
            return known;
        }
        // Without a tag, wheels for different builds of torch can have one name, so the cache's may be another.
        // So can two archives, such as main.zip.
        const ScratchFolder own(cache_.temporary() + "/XXXXXX");
        const QString folder = localTag(link.wheel.version).isEmpty() ? own.path() : cache_.wheels();
        TRY(Downloader(folder, Downloader::Destination::Complete, meter_)
                .fetchAll({{.name = link.fileName, .mirrors = {{link.url.host(), link.url}}}}, context_.task));
        return sha256OfFile(folder + '/' + link.fileName, context_.task);
    }

    Result<QString> fileTableOf(const WheelLink& link) const {
        return hashOf(link).map([&](const QString& hash) {
            const QString url = link.url.toString(QUrl::FullyEncoded | QUrl::RemoveUserInfo | QUrl::RemoveFragment);
            return "url = " + tomlString(withoutCredentials(url)) + ", hashes = { sha256 = " + tomlString(hash) + " }";
        });
    }

    // Empty for a repository whose commit is not known.
    Result<QStringList> tableOfAddress(const FrozenPackage& package) const {
        static const QRegularExpression repository(R"(\A(\w+)\+(.+)@([0-9a-f]{40})(?:#|\z))");
        static const QRegularExpression subdirectory("[#&]subdirectory=([^&]+)");
        const QString folder = subdirectory.match(package.address).captured(1);
        const QString end = (folder.isEmpty() ? QString() : ", subdirectory = " + tomlString(folder)) + " }";
        if (const auto match = repository.match(package.address); match.hasMatch()) {
            return QStringList{"vcs = { type = " + tomlString(match.captured(1)) + ", url = " +
                               tomlString(match.captured(2)) + ", commit-id = " + tomlString(match.captured(3)) + end};
        }
        const QUrl url(withKnownCredentials(package.address, knownIndexes()));
        if (!url.scheme().startsWith("http")) {
            return {};
        }
        return fileTableOf(
                   {.fileName = url.fileName(), .url = url, .sha256 = url.fragment().section("sha256=", 1).left(64)})
            .map([&](const QString& file) {
                return QStringList{"version = " + tomlString(package.version), "archive = { " + file + end};
            });
    }

    // Empty when no source has it.
    Result<QStringList> tableOf(const FrozenPackage& package) {
        if (!package.address.isEmpty()) {
            return tableOfAddress(package);
        }
        const std::vector<WheelLink> links = filesOf(package);
        QStringList files;
        for (const WheelLink& link : links) {
            const auto file = fileTableOf(link);
            TRY(file);
            files << "{ name = " + tomlString(link.fileName) + ", " + *file + " }";
        }
        if (links.empty()) {
            return {};
        }
        QStringList table{"version = " + tomlString(package.version)};
        if (!package.index.isEmpty()) {
            table << "index = " + tomlString(package.index);
        }
        return table << (links.front().isSourcePackage() ? "sdist = " + files.first()
                                                         : "wheels = [\n    " + files.join(",\n    ") + ",\n]");
    }

    const FrozenEnvironment& frozen_;
    const SourceList& sources_;
    const Cache& cache_;
    DownloadMeter& meter_;
    const Context& context_;
    IndexCache pages_;
    std::atomic<bool> hasAnswered_ = false;
};

} // namespace

Result<QString> pylockOf(const FrozenEnvironment& frozen, const SourceList& sources, const Cache& cache,
                         DownloadMeter& meter, const Context& context) {
    return LockWriter(frozen, sources, cache, meter, context).text();
}

} // namespace torchsetup
