#include "machine/capability.h"
#include "machine/detect.h"
#include "machine/gpu_id.h"
#include "machine/merge.h"
#include "machine/probes/nvcuda_dll.h"
#include "machine/probes/system_probe.h"
#include "machine/profile_json.h"
#include "machine/smi/smi_output.h"
#include "resolve/hardware.h"
#include "support/testing.h"

#include <QRegularExpression>

namespace torchsetup {
namespace {

QString table() {
    return R"(+-----------------------------------------------------------------------------+
| NVIDIA-SMI 551.10       Driver Version: 551.20       CUDA Version: 12.4     |
|-------------------------------+----------------------+----------------------+
| GPU  Name            TCC/WDDM | Bus-Id        Disp.A | Volatile Uncorr. ECC |
|===============================+======================+======================|
|   0  NVIDIA GeForce ... WDDM  | 00000000:01:00.0  On |                  N/A |
| 30%   35C    P8    11W / 170W |    512MiB / 12288MiB |      2%      Default |
+-------------------------------+----------------------+----------------------+
|   1  Tesla T4            TCC  | 00000000:02:00.0 Off |                    0 |
| N/A   40C    P8     9W /  70W | Not Supported        |      0%      Default |
+-------------------------------+----------------------+----------------------+
|    0   N/A  N/A      1200    C+G   Insufficient Permissions        N/A      |
)";
}

// "driver cuda [name capability memory pci]... problems"
QString brief(const MachineProfile& profile) {
    QStringList parts{profile.driver.value_or(Version()).text(), profile.cudaMax.value_or(Version()).text()};
    for (const Gpu& gpu : profile.gpus) {
        const QStringList facts{gpu.name, gpu.nameTruncated ? "cut" : "",
                                gpu.computeCapability.value_or(Version()).text(),
                                gpu.memoryMib ? QString::number(*gpu.memoryMib) : "", gpu.pciId};
        parts << '[' + facts.join(' ').simplified() + ']';
    }
    for (const Problem& problem : profile.problems) {
        parts << problem.code;
    }
    return parts.join(' ').simplified();
}

QString read(const QByteArray& bytes) {
    const Scratch scratch;
    const auto profile = readMachineFiles({scratch.write("saved.txt", bytes)});
    return profile ? brief(*profile) : profile.error().code;
}

TEST(SavedOutput, CollectEnvGivesTheCardsTheDriverAndTheSystem) {
    const QByteArray start = "CUDA used to build PyTorch: 12.4\r\nPython platform: Linux-6.8\r\nCUDA runtime version: "
                             "11.7.64\r\nGPU models and configuration: ";
    EXPECT_EQ(read(start + "GPU 0: NVIDIA GeForce RTX 4070\r\nNvidia driver version: 561.09\r\n"),
              "561.09 [NVIDIA GeForce RTX 4070]");
    EXPECT_EQ(read(start + "\nGPU 0: Tesla T4\nGPU 1: NVIDIA A10\n\nNvidia driver version: 535.54.03"),
              "535.54.03 [Tesla T4] [NVIDIA A10]");
    EXPECT_EQ(read(start + "Could not collect\nNvidia driver version: Could not collect"), "not-found");
    EXPECT_EQ(parseSmiOutput(start + "GPU 0: Tesla T4 Nvidia driver version: 550.54").value_or(MachineProfile()).os,
              Os::Linux);
}

TEST(SavedOutput, ATableReadsTheSameHoweverItWasSaved) {
    const QString crlf = table().replace("\n", "\r\n");
    const QByteArray utf16 = "\xff\xfe" + QByteArray(reinterpret_cast<const char*>(crlf.utf16()), crlf.size() * 2);
    for (const QByteArray& saved :
         {table().toUtf8(), crlf.toUtf8(), utf16, "\xef\xbb\xbf" + crlf.toUtf8(),
          "C:\\Users\\\xd5\xc5\xc8\xfd>nvidia-smi\n" + table().toUtf8(), "My GPU:\n```\n" + table().toUtf8() + "```\n",
          table().replace("\n", "\n> ").toUtf8(), table().simplified().toUtf8(),
          table().replace("|", "\\|").replace(' ', QChar::Nbsp).toUtf8(), (table() + table()).toUtf8()}) {
        EXPECT_EQ(read(saved), "551.20 12.4 [NVIDIA GeForce ... cut 12288] [Tesla T4]");
    }
    EXPECT_EQ(parseSmiOutput(table()).value_or(MachineProfile()).os, Os::Windows);
}

TEST(SavedOutput, EachOtherFormIsRead) {
    EXPECT_EQ(read("| NVIDIA-SMI 615.20   KMD Version: 615.20   CUDA UMD Version: 13.4 |"), "615.20 13.4");
    EXPECT_EQ(
        read("NVIDIA-SMI version : 612.1\nDRIVER version : Deprecated\nKMD version : 612.10\nCUDA UMD version : 13.3"),
        "612.10 13.3");
    EXPECT_EQ(read("GPU 0: NVIDIA RTX A4000 (UUID: GPU-1)\n  MIG 1g.5gb Device 0: (UUID: MIG-2)"),
              "[NVIDIA RTX A4000]");
    EXPECT_EQ(read("memory.total [MiB], name, compute_cap\n6144 MiB, NVIDIA GeForce GTX 1060 6GB, [N/A]"),
              "[NVIDIA GeForce GTX 1060 6GB 6144]");
    EXPECT_EQ(read("name;compute_cap\rTesla T4;7.5\r"), "[Tesla T4 7.5]");
    EXPECT_EQ(read("8.6, 100 MiB, 8192 MiB, NVIDIA GeForce RTX 3070 Ti, 546.33"),
              "546.33 [NVIDIA GeForce RTX 3070 Ti 8.6 8192]");
    EXPECT_EQ(read("C:\\>nvidia-smi --query-gpu=name,memory.total --format=csv,noheader,nounits\nTesla T4, 15360"),
              "[Tesla T4 15360]");
    EXPECT_EQ(read("====NVSMI LOG====\nDriver Version : 536.99\nCUDA Version : 12.2\nGPU 00000000:01:00.0\n  Product "
                   "Name : Quadro P620\n"
                   "  PCI\n    Device Id : 0x1CB610DE\n  FB Memory Usage\n    Total : 2048 MiB\n  BAR1 Memory Usage\n  "
                   "  Total : 256 MiB\n"),
              "536.99 12.2 [Quadro P620 2048 10de:1cb6]");
    EXPECT_EQ(
        read("<nvidia_smi_log><driver_version>471.41</driver_version><gpu><product_name>Tesla K80</product_name>"
             "<bar1_memory_usage><total>1 MiB</total></bar1_memory_usage><fb_memory_usage><total>11441 MiB</total>"),
        "471.41 [Tesla K80 11441]");
}

TEST(SavedOutput, ErrorsAreProblemsInAnyLanguageAndWrapping) {
    EXPECT_EQ(read("'nvidia-smi' \xb2\xbb\xca\xc7\xc4\xda\xb2\xbf\xbb\xf2\xcd\xe2\xb2\xbf"), "not-found");
    EXPECT_EQ(read("nvidia-smi : 无法将“nvidia-smi”项识别为 cmdlet"), "not-found");
    EXPECT_EQ(read("Der Befehl \"nvidia-smi\" ist entweder falsch geschrieben"), "not-found");
    EXPECT_EQ(read("bash: nvidia-smi: command not found"), "not-found");
    EXPECT_EQ(read("NVIDIA-SMI has failed because it couldn't commu\r\nnicate with the NVIDIA driver."),
              "driver-not-loaded");
    EXPECT_EQ(read("Failed to initialize NVML: Driver/library version mismatch\nNVML library version: 550.54"),
              "nvml-version-mismatch");
}

TEST(SavedOutput, AnythingElseIsRefusedByName) {
    EXPECT_EQ(read(" \r\n"), "file-empty");
    EXPECT_EQ(read("I ran nvidia-smi on my NVIDIA card.\nDriver Version: 31.0.15.3623"), "file-unrecognised");
    EXPECT_EQ(read("name, age\nAda, 36"), "file-unrecognised");
    EXPECT_EQ(read(QByteArray("MZ\x90\0\3", 5)), "dll-damaged");
    EXPECT_EQ(read(QByteArray(16 * mebibyte + 1, 'x')), "file-too-large");
    EXPECT_EQ(read(R"({"driver": 560.9})"), "profile-invalid");
    EXPECT_EQ(read(R"({"format": 2, "gpus": []})"), "format-too-new");
}

// Profiles of format 1 must open in every later release.
TEST(Profile, FormatOneIsReadWholeAndWrittenBackTheSame) {
    const QByteArray saved = R"({"format": 1, "os": "windows", "driver": "560.90", "cuda_max": "12.6",
        "gpus": [{"vendor": "nvidia", "name": "NVIDIA GeForce RTX 4060", "name_truncated": false,
                  "compute_capability": "8.9", "memory_mib": 8188, "pci_id": "10de:2882"}],
        "problems": [{"code": "gpu-lost", "message": "Lost."}],
        "system": {"os_name": "Windows 11", "memory_mib": 16000, "drives": [{"root": "C:", "free_mib": 5}],
                   "vc_runtime": "14.40.1.0", "long_paths": false, "cuda_toolkits": [{"version": "11.8", "folder": "v11.8"}]}})";
    Json withLaterKeys = parseJson(saved);
    withLaterKeys["system"]["laptop"] = false;
    withLaterKeys["system"]["smart_app_control"] = false;
    withLaterKeys["system"]["arm"] = false;
    withLaterKeys["gpus"][0]["driver"] = nullptr;
    withLaterKeys["system"]["scheduler"] = withLaterKeys["glibc"] = withLaterKeys["processor"] = nullptr;
    EXPECT_EQ(Json::diff(profileToJson(*profileFromJson(saved, {})), withLaterKeys), Json::array());
}

TEST(DriverNumber, ComesFromTheLastTwoPartsOfTheFileVersion) {
    EXPECT_EQ(nvidiaDriverOfFileVersion(v("32.0.15.6094")).text(), "560.94");
    EXPECT_EQ(nvidiaDriverOfFileVersion(v("26.21.14.3200")).text(), "432.00");
    EXPECT_EQ(nvidiaDriverOfFileVersion(v("31.0.16.109")).text(), "601.09");
}

TEST(Merge, TheEarlierReadingWinsAndTheDisagreementIsRecorded) {
    MachineProfile table = pc({{.name = "NVIDIA GeForce ...", .nameTruncated = true, .memoryMib = 8192}}, "560.94");
    table.cudaMax = v("12.6");
    EXPECT_EQ(brief(mergeReadings({{"table", table}, {"old", pc({card("NVIDIA GeForce RTX 3070", "8.6")}, "472.12")}})),
              "560.94 12.6 [NVIDIA GeForce RTX 3070 8.6 8192] probes-disagree");
}

TEST(Pci, NamesEachCardOfALaptopWithNoDriver) {
    const MachineProfile devices = readingOfDevices({{0x8086, 0x46a6, "Intel(R) Iris(R) Xe Graphics", true},
                                                     {0x10de, 0x2504, "3D Video Controller", false},
                                                     {0x15ad, 0x0405, "VMware SVGA 3D", true}},
                                                    shippedCatalog());
    EXPECT_EQ(brief(devices),
              "[Intel(R) Iris(R) Xe Graphics 8086:46a6] [NVIDIA GeForce RTX 3060 Lite Hash Rate 10de:2504] "
              "[VMware SVGA 3D 15ad:0405] no-driver");
    EXPECT_EQ(devices.gpus[2].vendor, "virtual");
}

TEST(Capability, TrustsTheDriverThenTheIdThenWholeWordsOfTheName) {
    const auto of = [](const Gpu& gpu) {
        return capabilityOf(gpu, shippedCatalog()).value_or(Capability()).value.text();
    };
    EXPECT_EQ(of({.name = "GeForce GTX 860M", .computeCapability = v("5.0"), .pciId = "10de:119a"}), "5.0");
    EXPECT_EQ(of({.name = "GeForce GTX 860M", .pciId = "10de:1392"}), "5.0");
    EXPECT_EQ(of({.name = "GeForce GTX 860M"}), "3.0");
    EXPECT_EQ(of({.name = "Quadro RTX 5000"}), "7.5");
    EXPECT_EQ(of({.name = "NVIDIA GeForce RTX 3060 ...", .nameTruncated = true}), "8.6");
    EXPECT_EQ(of({.name = "NVIDIA A10...", .nameTruncated = true}), "");
}

} // namespace
TEST(Profile, AbsurdDepthOrSizeIsRefused) {
    EXPECT_EQ(errorCode(profileFromJson(R"({"gpus": )" + QString(1000000, '[') + QString(1000000, ']') + '}', "x")),
              "profile-invalid");
    for (const QString amount : {"-1", "9e18", "9223372036854775807"}) {
        EXPECT_EQ(errorCode(profileFromJson(R"({"gpus": [{"memory_mib": )" + amount + "}]}", "x")), "profile-invalid");
    }
}

TEST(Devices, ACardThatFailsUnderTheBasicDriverOnlyLacksItsOwn) {
    const auto problemOf = [](bool hasDriver) {
        return readingOfDevices({{0x10de, 0x28e0, "", hasDriver, DisplayDevice::State::Failed}}, shippedCatalog())
            .problems.at(0)
            .code;
    };
    EXPECT_EQ(problemOf(false), "no-driver");
    EXPECT_EQ(problemOf(true), "device-failed");
}

TEST(NvidiaSmi, ATableThatANarrowConsoleWrappedIsRead) {
    const QString border = '+' + QString(77, '-') + '+';
    const QStringList table{border,
                            "| NVIDIA-SMI 517.40       Driver Version: 517.40       CUDA Version: 11.7     |",
                            "|===============================+======================+======================|",
                            "|   0  NVIDIA GeForce GTX  WDDM | 00000000:01:00.0  On |                  N/A |",
                            "| 30%   40C    P8    10W / 120W |    500MiB /  6144MiB |      1%      Default |",
                            border};
    for (int width = 20; width < 79; ++width) {
        QString wrapped;
        for (const QString& row : table) {
            for (int start = 0; start < row.size(); start += width) {
                wrapped += row.mid(start, width).remove(QRegularExpression(" +$")) + "\r\n";
            }
        }
        const MachineProfile read = parseSmiOutput(wrapped).value_or(MachineProfile());
        ASSERT_EQ(read.gpus.size(), 1) << width;
        EXPECT_EQ(read.gpus[0].name, "NVIDIA GeForce GTX") << width;
        EXPECT_EQ(read.driver, v("517.40")) << width;
    }
}

TEST(NvidiaSmi, LoopedRowsAreNotMoreCards) {
    const auto cardsIn = [](const QString& text) { return parseSmiOutput(text).value().gpus.size(); };
    EXPECT_EQ(cardsIn("index, name\n" + QString("0, Tesla T4\n1, Tesla T4\n").repeated(3)), 2);
    EXPECT_EQ(cardsIn("name\n" + QString("Tesla T4\n").repeated(100)), 1);
    EXPECT_EQ(cardsIn("name\n" + QString("Tesla T4\n").repeated(8)), 8);
}

TEST(ChosenGpu, IsFoundByWhatItIsAndNeverHidesAGoodCard) {
    const Gpu old = card("NVIDIA GeForce GTX 1060", "6.1");
    const Gpu good = card("NVIDIA GeForce RTX 4060", "8.9");
    const auto cardsOf = [](const std::vector<Gpu>& gpus, const GpuId& id) {
        return hardwareOf(pc(gpus, "582.66"), shippedCatalog(), id).cardNames();
    };
    const GpuId chosen = idOfGpu(pc({old, good}, "582.66"), 1);
    EXPECT_EQ(cardsOf({good, old}, chosen), good.name);
    EXPECT_EQ(cardsOf({old}, chosen), old.name);
    EXPECT_EQ(cardsOf({good}, GpuId{.ordinal = 1}), good.name);
}

} // namespace torchsetup
