#include "environment/default_drive.h"
#include "environment/paths.h"
#include "support/testing.h"
#include "system/host.h"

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

#ifdef Q_OS_WIN
TEST(Miniforge, IsNotOfferedAFolderThatItsInstallerRefuses) {
    EXPECT_EQ(suitsMiniforge("D:/" + QString(44, 'a')), longPathsEnabled());
}
#endif

} // namespace
} // namespace torchsetup
