#include "base/json.h"
#include "catalog/catalog.h"
#include "catalog/packages.h"
#include "catalog/releases.h"
#include "packaging/wheel_name.h"
#include "support/testing.h"

// The schema of resources/catalog/: what must hold after any edit.
namespace torchsetup {
namespace {

void expectOnlyKeys(const Json& object, const QStringList& allowed) {
    for (const auto& entry : object.items()) {
        EXPECT_TRUE(allowed.contains(QString::fromStdString(entry.key()))) << entry.key();
    }
}

TEST(Catalog, ReleasesHaveNoMisspeltKey) {
    const Json file = parseJson(readResource("catalog/releases.json"));
    for (const Json& release : file.at("releases")) {
        expectOnlyKeys(release, {"torch", "date", "torchvision", "torchaudio", "windows", "linux"});
        for (const char* os : {"windows", "linux"}) {
            expectOnlyKeys(release.at(os), {"python", "pypi", "numpy", "builds"});
            EXPECT_TRUE(release.at(os).at("builds").contains("cpu"));
            EXPECT_TRUE(release.at(os).at("builds").contains(release.at(os).at("pypi").get<std::string>()));
            for (const Json& build : release.at(os).at("builds")) {
                expectOnlyKeys(build, {"kernels", "torch", "torchvision", "torchaudio", "python", "date", "gfx"});
            }
        }
    }
}

TEST(Catalog, BuildsAreNewestFirstAndConsistent) {
    const Catalog& catalog = shippedCatalog();
    EXPECT_TRUE(std::ranges::is_sorted(catalog.builds, std::greater(), &CatalogBuild::release));
    EXPECT_EQ(catalog.builds.back().release, v("1.7.0"));
    for (const CatalogBuild& build : catalog.builds) {
        SCOPED_TRACE(build.label().toStdString());
        EXPECT_EQ(publicVersion(build.versionOf("torch")), build.release.text());
        EXPECT_LE(build.oldestPython, build.newestPython);
        const auto cuda = build.accelerator.cuda();
        EXPECT_EQ(build.accelerator.isRocm(), !build.gfxTargets.isEmpty());
        EXPECT_EQ(cuda.has_value(), !build.architectures.empty());
        if (cuda) {
            ASSERT_TRUE(catalog.findCuda(*cuda));
            EXPECT_LE(std::ranges::max(build.architectures), catalog.findCuda(*cuda)->newestCapability);
        }
    }
}

TEST(Catalog, ABadFileIsRefusedWhenItIsLoadedAndNamed) {
    for (const auto& [name, from, to] : std::vector<std::tuple<QString, QByteArray, QByteArray>>{
             {"releases.json", R"("releases")", R"("misspelt")"},
             {"releases.json", R"("2.16.0")", R"("soon")"},
             {"causes.json", R"("all": [)", R"("all": ["(unclosed", )"},
             {"packages.json", "{", "["}}) {
        ASSERT_TRUE(builtInCatalogFile(name).contains(from)) << from.toStdString();
        const auto catalog = loadCatalog([&](const QString& file) {
            return file == name ? builtInCatalogFile(file).replace(from, to) : builtInCatalogFile(file);
        });
        ASSERT_EQ(errorCode(catalog), "catalog-invalid") << from.toStdString();
        EXPECT_THAT(catalog.error().message + catalog.error().detail, Contains(name));
    }
}

TEST(Catalog, EveryBuildIsReadBackFromTheRowsThatItIsWrittenAs) {
    const auto essence = [](const CatalogBuild& build) {
        return std::tuple(build.label(), build.os, build.versionOf("torchvision"), build.versionOf("torchaudio"),
                          build.oldestPython, build.newestPython, build.architectures, build.gfxTargets, build.date,
                          build.pypiAccelerator);
    };
    const auto& builds = shippedCatalog().builds;
    for (const Json& rows : {withReleaseRows(Json::array(), builds), rowsOfLearntBuilds(builds)}) {
        EXPECT_TRUE(std::ranges::equal(readReleaseRows(rows, shippedCatalog()), builds, {}, essence, essence));
    }
}

TEST(Catalog, ARadeonIsKnownByItsIdBeforeItsName) {
    const auto targetOf = [](const QString& pciId, const QString& name) {
        const RadeonChip* chip = shippedCatalog().radeons.find(pciId, name);
        return chip != nullptr ? chip->target : QString();
    };
    EXPECT_EQ(targetOf("1002:7480", "AMD Radeon RX 7900 XTX"), "gfx1102");
    EXPECT_EQ(targetOf("1002:1506", "AMD Radeon(TM) 780M"), "");
    for (const auto& [name, target] : std::map<QString, QString>{{"RX 7700 XT", "gfx1101"},
                                                                 {"RX 7700S", "gfx1102"},
                                                                 {"RX 6800 XT", "gfx1030"},
                                                                 {"RX 6800M", "gfx1031"},
                                                                 {"RX 6800S", "gfx1032"},
                                                                 {"Radeon(TM) 780M", "gfx1103"},
                                                                 {"GTX 780M", ""},
                                                                 {"RX 580", ""}}) {
        EXPECT_EQ(targetOf({}, name), target) << name.toStdString();
    }
}

TEST(Catalog, DriversRiseWithCuda) {
    const auto& releases = shippedCatalog().cudaReleases;
    EXPECT_TRUE(std::ranges::is_sorted(releases, {}, &CudaRelease::cuda));
    for (const Os os : {Os::Windows, Os::Linux}) {
        EXPECT_TRUE(
            std::ranges::is_sorted(releases, {}, [os](const CudaRelease& each) { return each.drivers(os).native; }));
    }
    EXPECT_EQ(shippedCatalog().cudaOfDriver(v("560.94"), Os::Windows), v("12.6"));
}

TEST(Catalog, HashesBelongToWheelsAndGpuRulesAreSound) {
    const Catalog& catalog = shippedCatalog();
    EXPECT_GT(catalog.sha256ByFileName.size(), 700);
    for (const auto& [name, hash] : catalog.sha256ByFileName.asKeyValueRange()) {
        EXPECT_TRUE(WheelName::parse(name));
        EXPECT_THAT(hash, Contains(QRegularExpression("\\A[0-9a-f]{64}\\z")));
    }
    for (const GpuNameRule& rule : catalog.gpuNames) {
        EXPECT_TRUE(rule.pattern.isValid() && !rule.capabilities.empty());
    }
    int previous = 0;
    for (const GpuChip& chip : catalog.gpuChips) {
        EXPECT_TRUE(previous < chip.firstDeviceId && chip.firstDeviceId <= chip.lastDeviceId);
        previous = chip.lastDeviceId;
    }
}

TEST(PackageFacts, KnowsWhichNumpyCrashesAndOnlyOnWindows) {
    const CrashingNumpy& crashing = shippedCatalog().packages.crashingNumpy;
    for (const char* version : {"2.5.2", "2.5.5"}) {
        EXPECT_TRUE(crashing.includes(version, Os::Windows)) << version;
        EXPECT_FALSE(crashing.includes(version, Os::Linux)) << version;
    }
    for (const char* version : {"2.5.1", "2.6.0", ""}) {
        EXPECT_FALSE(crashing.includes(version, Os::Windows)) << version;
    }
}

} // namespace
} // namespace torchsetup
