#include "packages/export/frozen_environment.h"

#include "base/credentials.h"
#include "base/task_group.h"
#include "base/try.h"
#include "environment/inventory/gpu_libraries.h"
#include "environment/inventory/same_package.h"
#include "environment/inventory/site_packages.h"
#include "packaging/wheel_name.h"
#include "project/export_heading.h"
#include "sources/fastest_sources.h"
#include "sources/origin_pages.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

// The server that it came from, or else the first with that build. A folder on this computer is of no use to a
// colleague.
std::optional<Source> torchPageOf(const Distribution& package, const IndexFolder& folder, const SourceList& sources) {
    std::vector<Source> all = sources.ofBuilds();
    std::ranges::stable_partition(all, &Source::isAmds); // it serves only what no other has
    const QUrl served(package.origin().address);
    std::ranges::stable_partition(all, [&](const Source& each) {
        const QUrl url(each.addressFor(folder));
        return url.host() == served.host() && url.port() == served.port();
    });
    for (Source source : all) {
        if (source.isUrl() && !source.isDefaultIndex && source.listing != Source::Listing::None &&
            source.serves(folder)) {
            source.address = source.addressFor(folder);
            if (!source.address.endsWith(".html")) {
                source.address += source.listing == Source::Listing::Flat ? "/" : '/' + package.name + '/';
            }
            return source;
        }
    }
    return std::nullopt;
}

// A version with a tag of its own can come from nowhere but a page, and one without is told by its release's row.
std::optional<Source> makersPageOf(const Distribution& package, const CatalogBuild& build, const Version& python,
                                   const SourceList& sources, const Catalog& catalog) {
    const Companion* companion = catalog.companions.find(package.name);
    const QString tag = localTag(package.version);
    for (const CompanionRelease& release :
         companion != nullptr ? companion->releases : std::vector<CompanionRelease>()) {
        const bool hasItsTag = release.tag.isEmpty()
                                   ? release.builder.isEmpty()
                                   : filledIn(release.tag, build).compare(tag, Qt::CaseInsensitive) == 0;
        if (release.package != package.name || release.isBuilt || !hasItsTag ||
            !release.version.allows(package.version) || !release.suits(build, python, std::nullopt)) {
            continue;
        }
        const auto cuda = build.accelerator.cuda();
        if (release.maker == torchMaker) {
            const bool isOnIndex = !cuda || (release.onIndex && release.onIndex->allows(*cuda));
            return isOnIndex ? std::nullopt : torchPageOf(package, build.folder(), sources);
        }
        if (release.page.isEmpty() || !sources.makers.contains(release.maker)) {
            return std::nullopt;
        }
        return Source{release.maker, sources.makers.value(release.maker) + '/' + filledIn(release.page, build)};
    }
    return std::nullopt;
}

// conda's builds carry no tag, and pip would then take PyPI's, which on Windows is for the CPU.
QString versionForPip(const Distribution& package, const std::optional<Accelerator>& accelerator) {
    const bool lacksTag = torchPackages().contains(package.name) && !package.isFromPip && accelerator;
    return lacksTag ? publicVersion(package.version) + '+' + accelerator->tag() : package.version;
}

// The colleague's Python brings its own, unless a package here depends on the version.
bool cameWithPython(const Distribution& package, const std::vector<Distribution>& installed, const Version& python) {
    if (package.name == "pip" || package.name == "wheel") {
        return true;
    }
    const bool isSeed = package.isFromPip ? package.name == "setuptools" && python < Version(3, 12)
                                          : package.name == "setuptools" || package.name == "packaging";
    const auto needsIt = [&](const Distribution& other) {
        return other.name != "wheel" &&
               std::ranges::any_of(requirementsOfRecord(other.infoFolder), [&](const Requirement& need) {
                   return need.name == package.name && need.appliesTo(hostOs, python);
               });
    };
    return isSeed && std::ranges::none_of(installed, needsIt);
}

bool isFromThisComputer(const PackageOrigin& origin) {
    return origin.isUsersOwn() && (origin.address.startsWith("file:") || origin.address.contains("+file:"));
}

// Nothing when none of them has this very package. A public index that does not answer is no evidence of a namesake.
Result<std::optional<Source>> findIndexOf(const Distribution& package, const std::vector<Source>& indexes,
                                          const Version& python, OriginPages& pages, const Task& task) {
    const bool isPresumedPublic = !package.origin().isUsersOwn();
    for (const Source& index : indexes) {
        const auto files = pages.filesOn(index.address, package.name);
        if (index.isPrivate) {
            TRY(files);
        }
        const auto isSame = files ? isAmong(package, *files, python, task) : std::nullopt;
        if (isSame.value_or(isPresumedPublic)) {
            return index;
        }
    }
    return indexes.empty() && isPresumedPublic ? std::optional(Source()) : std::nullopt;
}

// JSON's strings are YAML's too.
QString yamlString(const QString& text) {
    return QString::fromStdString(Json(text).dump(-1, ' ', true));
}

} // namespace

FrozenEnvironment freeze(const Environment& environment, const Version& python, const SourceList& sources,
                         const Catalog& catalog) {
    const PackageFacts& facts = catalog.packages;
    const QString site = sitePackagesIn(environment.prefix).value(0);
    const std::vector<Distribution> installed = installedDistributions(site);
    const auto accelerator = installedAccelerator(site);
    const auto torch = std::ranges::find(installed, "torch", &Distribution::name);
    FrozenEnvironment frozen{QFileInfo(environment.prefix).fileName(), python,
                             torch != installed.end() ? versionForPip(*torch, accelerator) : QString()};
    CatalogBuild build{.release = leadingRelease(frozen.torch).value_or(Version()),
                       .os = hostOs,
                       .accelerator =
                           Accelerator::parse(localTag(frozen.torch)).value_or(accelerator.value_or(Accelerator()))};
    build.pin("torch", frozen.torch);
    frozen.folder = build.folder();
    const QStringList libraries = gpuLibrariesOfTorch(installed, python, facts);
    for (const Distribution& each : installed) {
        const bool isCondasOwn = each.installer == "conda" && each.name.contains(facts.condaOnly);
        if (cameWithPython(each, installed, python) || isCondasOwn || !PackageVersion::parse(each.version)) {
            continue;
        }
        // torch's own wheels are the same wherever they were saved.
        const bool isOfBuild = torchPackages().contains(each.name) || libraries.contains(each.name);
        const PackageOrigin origin = isOfBuild ? PackageOrigin() : each.origin();
        if (isFromThisComputer(origin)) {
            frozen.local.push_back(each);
            continue;
        }
        FrozenPackage package{each.name, versionForPip(each, accelerator)};
        if (origin.kind == OriginKind::Address) {
            package.address = withoutCredentials(origin.address);
        } else if (origin.kind == OriginKind::PrivateIndex) {
            package.index = origin.address;
            frozen.extraIndexes << origin.shown();
        }
        if (isOfBuild && !localTag(frozen.torch).isEmpty() &&
            (!localTag(package.version).isEmpty() || each.name.contains(facts.onBuildsOwnIndex))) {
            package.page = torchPageOf(each, frozen.folder, sources);
        } else if (!origin.isUsersOwn()) {
            package.page = makersPageOf(each, build, python, sources, catalog);
        }
        package.isPinnedByTorch = libraries.contains(each.name) && !package.page;
        frozen.packages.push_back(package);
    }
    std::ranges::sort(frozen.packages, {}, &FrozenPackage::name);
    for (const CondaRecord& record : condaRecords(environment.prefix)) {
        if (catalog.projects.findProgram(record.name) != nullptr) {
            frozen.programs << record.name + '=' + QFileInfo(record.path).fileName().section('-', -2, -2);
        }
    }
    for (const Source& index : sources.extraIndexes) {
        if (index.isUrl()) {
            frozen.extraIndexes << withoutCredentials(index.address);
        }
    }
    frozen.extraIndexes.removeDuplicates();
    return frozen;
}

Result<> compareWithIndexes(FrozenEnvironment& frozen, const Environment& environment, const SourceList& sources,
                            const Context& context) {
    const SitePackages site = SitePackages::of(environment.prefix);
    std::vector<Distribution> doubtful;
    for (const FrozenPackage& package : frozen.packages) {
        const Distribution& installed = *site.find(package.name);
        if (installed.isFromPip && installed.origin().kind == OriginKind::Unknown && !package.page &&
            !package.isPinnedByTorch && !torchPackages().contains(package.name) &&
            localTag(package.version).isEmpty()) {
            doubtful.push_back(installed);
        }
    }
    std::ranges::copy_if(frozen.local, std::back_inserter(doubtful),
                         [](const Distribution& each) { return each.origin().isWheelFile(); });
    if (doubtful.empty()) {
        return {};
    }
    std::vector<Source> indexes = sources.extraIndexes;
    for (const Mirror& ranked : indexesToAsk(sources.pypi, context.task) | std::views::take(1)) {
        indexes.push_back(*std::ranges::find(sources.pypi, ranked.name, &Source::name));
    }
    OriginPages pages(context.task);
    const auto found = parallelMap(doubtful, 4, [&](const Distribution& package) {
        return findIndexOf(package, indexes, frozen.python, pages, context.task);
    });
    for (size_t each = 0; each < doubtful.size(); ++each) {
        TRY(found[each]);
        const Distribution& package = doubtful[each];
        const bool isLocal = package.origin().isWheelFile();
        std::erase_if(frozen.packages, [&](const FrozenPackage& listed) { return listed.name == package.name; });
        if (const std::optional<Source>& index = *found[each]) {
            std::erase_if(frozen.local, [&](const Distribution& local) { return local.name == package.name; });
            frozen.packages.push_back({.name = package.name,
                                       .version = package.version,
                                       .index = index->isPrivate ? withoutCredentials(index->address) : QString()});
            frozen.extraIndexes << frozen.packages.back().index;
        } else if (!isLocal) {
            frozen.unknown.push_back(package);
        }
    }
    frozen.extraIndexes.removeAll(QString());
    frozen.extraIndexes.removeDuplicates();
    std::ranges::sort(frozen.packages, {}, &FrozenPackage::name);
    return {};
}

// Pages, and not PyTorch's whole index: uv would take every package that an extra index has from there alone.
QStringList FrozenEnvironment::requirementLines() const {
    QStringList options = QStringList(extraIndexes).replaceInStrings(QRegularExpression("^"), "--extra-index-url ");
    QStringList pins;
    for (const FrozenPackage& package : packages) {
        if (package.page) {
            options << "--find-links " + withoutCredentials(package.page->address);
        }
        if (!package.isPinnedByTorch) {
            pins << package.requirement();
        }
    }
    options.removeDuplicates();
    return options + pins;
}

QStringList FrozenEnvironment::localLines() const {
    QStringList lines;
    for (const Distribution& package : local) {
        const PackageOrigin origin = package.origin();
        lines << (origin.isEditable ? "-e " + origin.address : package.name + " @ " + origin.address);
    }
    return lines;
}

QString FrozenEnvironment::requirementsText() const {
    return (QStringList{exportHeading(python, torch, hostOs)} + requirementLines()).join('\n') + '\n';
}

// With no "nodefaults", which some versions of conda take for a channel and then fail.
QString FrozenEnvironment::condaText() const {
    static const QRegularExpression plain(R"(\A(?!base\z)[A-Za-z0-9][\w.-]*\z)");
    QStringList lines{exportHeading(python, torch, hostOs),
                      "name: " + yamlString(name.contains(plain) ? name : "pytorch"),
                      "channels:",
                      "  - conda-forge",
                      "dependencies:",
                      "  - python=" + python.firstTwoParts().text(),
                      "  - pip"};
    for (const QString& program : programs) {
        lines << "  - " + yamlString(program);
    }
    const QStringList forPip = requirementLines();
    lines << (forPip.isEmpty() ? QStringList() : QStringList{"  - pip:"});
    for (const QString& line : forPip) {
        lines << "      - " + yamlString(line);
    }
    return lines.join('\n') + '\n';
}

} // namespace torchsetup
