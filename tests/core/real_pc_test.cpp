#include "base/held_files.h"
#include "doctor/checks/gpu_checks.h"
#include "environment/default_drive.h"
#include "environment/paths.h"
#include "machine/probes/system_probe.h"
#include "machine/smi/smi_output.h"
#include "nvidia/signed_installer.h"
#include "project/code/source_scan.h"
#include "support/testing.h"
#include "system/file_tree.h"
#include "system/host.h"

#include <QRegularExpression>

#include <thread>

namespace torchsetup {
namespace {

TEST(DefaultDrive, IsNeverPortableInTheCloudOrFat) {
    using enum Volume::Bus;
    const auto drive = [](const char* path, const char* fileSystem, Volume::Bus bus, qint64 freeGib,
                          bool isRotating = false) {
        return CandidateFolder{path, {path, fileSystem, bus, isRotating, path[0] == 'C'}, freeGib * gibibyte};
    };
    const CandidateFolder fullSystem = drive("C", "NTFS", External, 5);
    const std::vector unfit{drive("E", "NTFS", External, 900), drive("F", "exFAT", BuiltIn, 900),
                            drive("G", "NTFS", Unknown, 900)};
    EXPECT_EQ(bestFolderOf(unfit), "");
    EXPECT_EQ(bestFolderOf({fullSystem, unfit[0], unfit[1], unfit[2]}), "C");
    EXPECT_EQ(bestFolderOf({fullSystem, drive("D", "NTFS", BuiltIn, 900, true)}), "D");
    EXPECT_EQ(bestFolderOf({drive("C", "NTFS", BuiltIn, 100), drive("D", "ReFS", BuiltIn, 900, true)}), "C");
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

TEST(Cudnn, IsThatOfTheReleaseOfTorch) {
    const auto cudnnOf = [](const char* cuda, const char* torch) {
        return shippedCatalog().toolkits.find(v(cuda), v(torch)).value().cudnn.value().firstTwoParts();
    };
    EXPECT_EQ(cudnnOf("12.6", "2.7.1"), v("9.5"));
    EXPECT_EQ(cudnnOf("12.8", "2.9.1"), v("9.10"));
    EXPECT_EQ(cudnnOf("13.0", "2.11.0"), v("9.19"));
    EXPECT_EQ(cudnnOf("13.0", "2.13.0"), v("9.20"));
    EXPECT_EQ(cudnnOf("13.2", "2.15.0"), v("9.26"));
}

TEST(Cudnn, AnOldCardThatOnlyWeHideIsWarnedOf) {
    const auto warningsFor = [](int cudnn) {
        Verification verification;
        VerificationBuilder builder(verification, shippedCatalog());
        checkCardsLeftOut(builder, pc({card("GTX 1060", "6.1"), card("RTX 4060", "8.9")}, "580.10"), cudnn, "1");
        return verification.checks;
    };
    EXPECT_TRUE(warningsFor(91002).empty());
    EXPECT_THAT(warningsFor(92400).at(0).detail, Contains("CUDA_VISIBLE_DEVICES=1"));
}

TEST(SystemDrive, WithoutRoomIsNamedAndNoOtherIsProposed) {
    EXPECT_TRUE(checkRoomOnSystemDrive(1));
    EXPECT_THAT(checkRoomOnSystemDrive(gibibyte * gibibyte).error().hint, Contains("cannot be made to use another"));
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

TEST(TryAgain, IsNotOfferedWhereTheSameWouldHappen) {
    EXPECT_TRUE(diskFull("D:").value().canTryAgain());
    EXPECT_FALSE(wrongUsage("bad-name", {}, {}).value().canTryAgain());
    const Error ours = internalError(std::runtime_error("")).value();
    EXPECT_FALSE(ours.canTryAgain());
    EXPECT_THAT(ours.hint, testing::Not(Contains("again")));
}

#ifdef Q_OS_WIN
TEST(HeldFiles, AreWaitedForAndNeverCopied) {
    const Scratch scratch;
    QFile held(scratch.write("wheel.part", "x"));
    held.open(QIODevice::ReadOnly);
    const std::jthread scanner([&] {
        std::this_thread::sleep_for(std::chrono::seconds(4));
        EXPECT_FALSE(QFile::exists(scratch.path("wheel")));
        held.close();
    });
    EXPECT_TRUE(renameEntry(scratch.path("wheel.part"), scratch.path("wheel")));
}

TEST(HeldFiles, CancelEndsTheWait) {
    const Scratch scratch;
    std::stop_source stop;
    stop.request_stop();
    const CancellableRetries retries(stop.get_token());
    int attempts = 0;
    // The whole minute would take well over a hundred.
    EXPECT_FALSE(retryWhileHeld(scratch.path("file"), [&] { return ++attempts > 60; }));
}

TEST(Miniforge, IsNotOfferedAFolderThatItsInstallerRefuses) {
    EXPECT_EQ(suitsMiniforge("D:/" + QString(44, 'a')), longPathsEnabled());
}
#else
TEST(SourceScan, FindsCodeAmongThousandsOfImages) {
    const Scratch scratch;
    for (int number = 0; number < 6000; ++number) {
        const QString name = QString::number(number);
        ASSERT_TRUE(number % 500 == 0
                        ? writeScratchFile(scratch.path("m" + name + ".py"), "import needed" + name.toUtf8())
                        : writeScratchFile(scratch.path(name + ".jpg"), {}));
    }
    EXPECT_EQ(scanSource(scratch.path(), shippedCatalog().projects).imports.size(), 12);
}
#endif

} // namespace
} // namespace torchsetup
