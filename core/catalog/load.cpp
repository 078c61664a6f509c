#include "catalog/load.h"

#include "base/files.h"
#include "catalog/fields.h"
#include "catalog/releases.h"

#include <QFile>

#include <future>

namespace torchsetup {
namespace {

void require(bool holds, const QString& fault) {
    if (!holds) {
        throw std::invalid_argument(fault.toStdString());
    }
}

std::vector<std::pair<QString, QString>> twoColumnFile(const QByteArray& file) {
    std::vector<std::pair<QString, QString>> rows;
    for (const QString& line : decodeText(file).split('\n', Qt::SkipEmptyParts)) {
        const qsizetype gap = line.indexOf(u"  ");
        require(gap > 0, "a line has one column");
        rows.emplace_back(line.first(gap), line.sliced(gap + 2));
    }
    return rows;
}

int hexadecimal(const Json& text) {
    return text.get<QString>().toInt(nullptr, 16);
}

QRegularExpression namePattern(const Json& text) {
    return checkedPattern(text.get<QString>(), QRegularExpression::CaseInsensitiveOption);
}

void readReleases(Catalog& catalog, const CatalogFiles& files) {
    const Json file = parseJson(files("releases.json"));
    catalog.defaultPython = file.at("default_python").get<Version>();
    catalog.cudnnRefusesOldCardsFrom = file.at("cudnn_limit").at("from");
    catalog.cudnnOldestCapability = file.at("cudnn_limit").at("capability").get<Version>();
    catalog.vcRuntimeFromRelease = file.at("vc_runtime").at("from_torch").get<Version>();
    catalog.vcRuntimeNeeded = file.at("vc_runtime").at("needs").get<Version>();
    catalog.vcRuntimeFiles = textsField(file.at("vc_runtime"), "files");
    for (const Json& need : file.at("glibc")) {
        catalog.glibcNeeds.push_back(
            {need.at("from_torch").get<Version>(), textsField(need, "variants"), need.at("needs").get<Version>()});
    }
    for (const Json& issue : file.at("known_issues")) {
        const QString os = textField(issue, "os");
        catalog.knownIssues.push_back(
            {issue.at("code").get<QString>(), issue.at("torch").at(0).get<Version>(),
             issue.at("torch").at(1).get<Version>(), os.isEmpty() ? std::nullopt : std::optional(osNamed(os)),
             textField(issue, "package"), issue.at("avoid").get<bool>(), bilingualText(issue.at("text"))});
    }
    catalog.builds = readReleaseRows(file.at("releases"), catalog);
}

void readHashes(Catalog& catalog, const CatalogFiles& files) {
    for (const auto& [sha256, fileName] : twoColumnFile(files("sha256sums.txt"))) {
        catalog.sha256ByFileName.insert(fileName, sha256);
    }
}

void readPytorchChannel(Catalog& catalog, const CatalogFiles& files) {
    const Json releases = parseJson(files("pytorch-channel.json")).at("releases");
    for (CatalogBuild& build : catalog.builds) {
        const Json entry = releases.value(build.release.text().toStdString(), Json::object());
        if (build.accelerator.isCpu() && !entry.empty()) {
            build.channelPackage = "cpuonly";
        } else if (textsField(entry, qPrintable(osName(build.os))).contains(build.accelerator.tag())) {
            build.channelPackage = textField(entry, "cuda_package");
        }
    }
    catalog.lastChannelRelease = Json(releases.begin().key()).get<Version>();
}

void readCuda(Catalog& catalog, const CatalogFiles& files) {
    const Json file = parseJson(files("cuda.json"));
    for (const Json& entry : file.at("toolkits")) {
        const auto drivers = [&](const char* os) {
            return CudaRelease::Drivers{entry.at("minimum_driver").at(os).get<Version>(),
                                        entry.at("native_driver").at(os).get<Version>()};
        };
        catalog.cudaReleases.push_back({entry.at("cuda").get<Version>(), drivers("windows"), drivers("linux"),
                                        entry.at("newest_capability").get<Version>()});
    }
    for (const Json& entry : file.at("last_drivers")) {
        catalog.lastDrivers.push_back({entry.at("up_to_capability").get<Version>(), entry.at("driver").get<Version>()});
    }
}

void readGpus(Catalog& catalog, const CatalogFiles& files) {
    const Json file = parseJson(files("gpus.json"));
    for (const Json& rule : file.at("names")) {
        catalog.gpuNames.push_back(
            {namePattern(rule.at("pattern")), rule.at("capabilities").get<std::vector<Version>>()});
    }
    for (const Json& range : file.at("pci")) {
        catalog.gpuChips.push_back({hexadecimal(range.at("first")), hexadecimal(range.at("last")),
                                    range.at("chip").get<QString>(), range.at("architecture").get<QString>(),
                                    range.at("capability").get<Version>()});
    }
    for (const auto& [deviceId, name] : twoColumnFile(files("nvidia-pci-names.txt"))) {
        catalog.nvidiaNameByDeviceId.insert(deviceId, name);
    }
    catalog.intelXpuNames = namePattern(file.at("intel_xpu_names"));
    for (const Json& range : file.at("intel_xpu_pci")) {
        catalog.intelXpuDeviceIds.emplace_back(hexadecimal(range.at(0)), hexadecimal(range.at(1)));
    }
}

void readBuilds(Catalog& catalog, const CatalogFiles& files) {
    catalog.packages = readPackageFacts(parseJson(files("packages.json")));
    catalog.radeons = readRadeons(parseJson(files("radeons.json")));
    readReleases(catalog, files);
    readPytorchChannel(catalog, files);
    readCuda(catalog, files);
    catalog.projects = readProjectFacts(parseJson(files("projects.json")));
    const QByteArray weights = files("weights.txt");
    catalog.projects.models = readModelFacts(parseJson(files("models.json")), weights);
}

void readTheRest(Catalog& catalog, const CatalogFiles& files) {
    catalog.causes = readCauses(parseJson(files("causes.json")));
    catalog.fixes = readFixFacts(parseJson(files("fixes.json")));
    catalog.companions = readCompanions(parseJson(files("companions.json")));
    catalog.pages = readPages(parseJson(files("pages.json")));
    catalog.toolkits = readToolkits(parseJson(files("toolkits.json")));
    catalog.sources = parseJson(files("sources.json"));
    readHashes(catalog, files);
    readGpus(catalog, files);
}

// Adds to an exception the name of the file that was being read.
void readPart(void (*read)(Catalog&, const CatalogFiles&), Catalog& catalog, const CatalogFiles& source) {
    QString reading;
    try {
        read(catalog, [&](const QString& name) {
            reading = name;
            return source(name);
        });
    } catch (const std::exception& error) {
        throw std::invalid_argument(reading.toStdString() + ": " + error.what());
    }
}

// What the rest of the program relies on.
void checkConsistent(const Catalog& catalog) {
    require(!catalog.builds.empty() && !catalog.cudaReleases.empty() && !catalog.packages.numpy.empty(),
            "a list is empty");
    require(std::ranges::is_sorted(catalog.builds, std::greater(), &CatalogBuild::release),
            "the releases are not newest first");
    for (const CatalogBuild& build : catalog.builds) {
        const auto cuda = build.accelerator.cuda();
        require(build.oldestPython <= build.newestPython, build.label() + " has no Python");
        require(!cuda || (std::ranges::count(catalog.cudaReleases, *cuda, &CudaRelease::cuda) > 0 &&
                          !build.architectures.empty()),
                build.label() + " has no drivers or no kernels");
    }
    for (const BreakRule& rule : catalog.projects.breaks) {
        require(catalog.findCause(rule.cause) != nullptr, "unknown cause " + rule.cause);
    }
    for (const auto& [pattern, cause] : catalog.projects.causesOfLostNames) {
        require(catalog.findCause(cause) != nullptr, "unknown cause " + cause);
    }
    for (const EditRule& rule : catalog.fixes.edits) {
        require(catalog.findCause(rule.cause) != nullptr, "unknown cause " + rule.cause);
    }
    for (const Companion& companion : catalog.companions.all) {
        for (const CompanionRelease& release : companion.releases) {
            require(release.maker.isEmpty() || release.maker == torchMaker ||
                        catalog.sources.at("makers").contains(release.maker.toStdString()),
                    "unknown maker " + release.maker);
        }
    }
    for (const Json& list : catalog.sources) {
        for (const Json& source : list) {
            require(!source.is_object() || (source.at("name").is_string() && source.at("url").is_string() &&
                                            source.at("connections").is_number()),
                    "a source is incomplete");
        }
    }
}

} // namespace

QByteArray builtInCatalogFile(const QString& name) {
    const QString folder = qEnvironmentVariable("TORCH_SETUP_CATALOG");
    if (!folder.isEmpty() && QFile::exists(folder + '/' + name)) {
        return readFile(folder + '/' + name, 16 * mebibyte).value_or(QByteArray());
    }
    return readResource("catalog/" + name);
}

Result<Catalog> loadCatalog(const CatalogFiles& source) {
    try {
        Catalog catalog{.defaultIndex = DEFAULT_INDEX};
        // Every start waits for this, so the two parts, which fill different fields, are read side by side.
        auto rest = std::async(std::launch::async, [&] { readPart(readTheRest, catalog, source); });
        readPart(readBuilds, catalog, source);
        rest.get();
        checkConsistent(catalog);
        return catalog;
    } catch (const std::exception& error) {
        return fail("catalog-invalid", Text::tr("Torch Setup's list of PyTorch builds is damaged."),
                    Text::tr("Install Torch Setup again."), error.what());
    }
}

} // namespace torchsetup
