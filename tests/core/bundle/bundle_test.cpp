#include "bundle/choose_build.h"
#include "bundle/machine_groups.h"
#include "bundle/manifest.h"
#include "bundle/media.h"
#include "bundle/project_code.h"
#include "support/testing.h"

#include <QTemporaryFile>

namespace torchsetup {
namespace {

// As the first format has it. Later releases must go on reading this.
Json firstManifest() {
    return parseJson(R"({"format": 1, "drivers": [], "vc_runtime": null,
        "builds": [{"os": "windows", "release": "2.14.1", "variant": "cu126", "device": "cuda", "python": "3.12",
                    "torch": "2.14.1+cu126", "torchvision": null, "torchaudio": null, "numpy": null, "kernels": ["8.6"],
                    "machines": ["lab"], "requirements": [], "conda": [], "wheels": ["torch-2.14.1+cu126-py3-none-any.whl"]}],
        "files": [{"path": "wheels/torch-2.14.1+cu126-py3-none-any.whl", "size": 3,
                   "sha256": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}]})");
}

Result<Manifest> manifestOf(const Json& json) {
    const Scratch scratch;
    scratch.write(manifestName, jsonBytes(json));
    return readManifest(scratch.path());
}

TEST(Manifest, CannotPointOutsideItsBundle) {
    ASSERT_TRUE(manifestOf(firstManifest()));
    for (const char* path :
         {"../a", "a/../../b", "/etc/passwd", "C:/a", "C:a", "a\\..\\b", "//host/share", "a/", "a/.. ", ""}) {
        Json json = firstManifest();
        json["files"].push_back(json["files"][0]);
        json["files"][1]["path"] = path;
        EXPECT_EQ(errorCode(manifestOf(json)), "bundle-invalid") << path;
    }
    Json unhashed = firstManifest();
    unhashed["vc_runtime"] = "installers/other.exe";
    EXPECT_EQ(errorCode(manifestOf(unhashed)), "bundle-invalid");
    EXPECT_EQ(errorCode(manifestOf({{"format", 2}})), "format-too-new");
}

TEST(Manifest, ALinkThatLeadsOutIsNoFileOfTheBundle) {
    const Scratch scratch;
    const BundledFile file = manifestOf(firstManifest())->files.at(0);
    const QString inside = scratch.write("bundle/" + file.path, "abc");
    EXPECT_TRUE(checkBundledFiles(scratch.path("bundle"), {file}, {}));
    ASSERT_TRUE(QFile::rename(inside, scratch.path("outside")));
    if (hostOs == Os::Windows) {
        GTEST_SKIP() << "QFile::link makes a shortcut there, which is no link";
    }
    ASSERT_TRUE(QFile::link(scratch.path("outside"), inside));
    ASSERT_EQ(scratch.read("bundle/" + file.path), "abc");
    EXPECT_EQ(errorCode(checkBundledFiles(scratch.path("bundle"), {file}, {})), "bundle-damaged");
}

TEST(Bundle, ItsCpuBuildIsNeverTakenInPlaceOfAGpuOne) {
    Manifest manifest = *manifestOf(firstManifest());
    Build& cpu = manifest.builds.emplace_back(manifest.builds.front()).build;
    cpu.accelerator = Accelerator::cpu();
    cpu.computesOn = Accelerator::Kind::Cpu;
    cpu.architectures.clear();
    const MachineProfile unserved = pc({card("RTX 5060", "12.0")}, "581.57");
    const auto chosen = [&](const MachineProfile& machine, const TorchRequest& request) {
        const auto choice = chooseFromBundle(manifest, "stick", machine, request, shippedCatalog());
        return choice ? choice->bundled.build.accelerator.tag() : choice.error().code;
    };
    EXPECT_EQ(chosen(unserved, {}), "not-in-bundle");
    EXPECT_EQ(chosen(unserved, {.accelerator = tagged("cpu")}), "cpu");
    EXPECT_EQ(chosen(pc({card("RTX 4060", "8.9")}, "581.57"), {}), "cu126");
}

TEST(Sharing, MachinesShareABuildUnlessNoneServesBoth) {
    const std::vector<NamedMachine> machines{{"a", pc({card("RTX 4060", "8.9")}, "581.57")},
                                             {"b", pc({card("GTX 1060", "6.1")}, "472.12")},
                                             {"c", pc({card("RTX 5060", "12.0")}, "581.57")},
                                             {"d", pc({}, "")},
                                             {"e", pc({card("RTX 4060", "8.9")}, "581.57", Os::Linux)}};
    QStringList groups;
    for (const MachineGroup& group : groupMachines(machines, shippedCatalog(), {})) {
        groups << group.names.join("");
    }
    EXPECT_EQ(groups, (QStringList{"ab", "c", "d", "e"}));
}

TEST(Sharing, ACardByNameGetsADriverThatKnowsIt) {
    const auto driverOf = [](const QString& name) {
        return machineWithCard(name, Os::Windows, {}, shippedCatalog()).value_or(MachineProfile()).driver;
    };
    EXPECT_EQ(driverOf("gtx1660super"), v("528.33"));
    EXPECT_GE(driverOf("RTX 5060 Ti"), v("570"));
    EXPECT_EQ(driverOf("Radeon"), std::nullopt);
}

TEST(Fat32, IsAWarningOrOnSuchADriveAnError) {
    const std::vector<RemoteFile> large{{.name = "torch.whl", .size = 4 * gibibyte}};
    EXPECT_EQ(errorCode(checkFat32(large, "FAT32")), "fat32-limit");
    EXPECT_EQ(checkFat32(large, "NTFS")->value_or(Note()).code, "fat32-limit");
    EXPECT_FALSE(checkFat32({{.name = "torch.whl", .size = 4 * gibibyte - 1}}, "vfat")->has_value());
}

TEST(BundledCode, HoldsNoSecretsAndNothingThatOnlyLiesBesideIt) {
    const Scratch home;
    for (const char* name : {"net/a.py", "net/.env", "net/.env.local", "net/.env.example"}) {
        home.write(name, "");
    }
    EXPECT_THAT(ProjectCode::of(home.path("net/a.py"), {}).value().files,
                testing::UnorderedElementsAre("a.py", ".env.example"));
    QTemporaryFile loose;
    ASSERT_TRUE(loose.open());
    EXPECT_THAT(ProjectCode::of(loose.fileName(), {}).value().files, testing::SizeIs(1));
}

} // namespace
} // namespace torchsetup
