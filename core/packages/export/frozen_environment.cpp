#include "packages/export/frozen_environment.h"

#include "base/credentials.h"
#include "environment/inventory/gpu_libraries.h"
#include "packaging/wheel_name.h"
#include "project/export_heading.h"

#include <QFileInfo>

namespace torchsetup {
namespace {

// The first server with that build. A folder on this computer is of no use to a colleague.
std::optional<Source> torchPageOf(const QString& package, const IndexFolder& folder, const SourceList& sources) {
    std::vector<Source> all = sources.ofBuilds();
    std::ranges::stable_partition(all, &Source::isAmds); // it serves only what no other has
    for (Source source : all) {
        if (source.isUrl() && !source.isDefaultIndex && source.listing != Source::Listing::None &&
            source.serves(folder)) {
            source.address = source.addressFor(folder);
            if (!source.address.endsWith(".html")) {
                source.address += source.listing == Source::Listing::Flat ? "/" : '/' + package + '/';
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
            return isOnIndex ? std::nullopt : torchPageOf(package.name, build.folder(), sources);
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

// A wheel that was installed from a file is taken to be that of the index.
bool isFromThisComputer(const Distribution& package) {
    const QString address = package.address();
    const QString origin = package.builtFrom();
    return address.isEmpty() ? !origin.isEmpty() && !origin.endsWith(".whl") : address.contains("+file:");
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
        if (isFromThisComputer(each)) {
            frozen.local.push_back(each);
            continue;
        }
        FrozenPackage package{each.name, versionForPip(each, accelerator), withoutCredentials(each.address())};
        const bool isOfBuild = torchPackages().contains(each.name) || libraries.contains(each.name);
        if (isOfBuild && !localTag(frozen.torch).isEmpty() &&
            (!localTag(package.version).isEmpty() || each.name.contains(facts.onBuildsOwnIndex))) {
            package.page = torchPageOf(each.name, frozen.folder, sources);
        } else if (package.address.isEmpty()) {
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
    return frozen;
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
