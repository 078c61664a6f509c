#include "machine/probes/system_probe.h"
#include "nvidia/signed_installer.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(SystemDrive, WithoutRoomIsNamedAndNoOtherIsProposed) {
    EXPECT_TRUE(checkRoomOnSystemDrive(1));
    EXPECT_THAT(checkRoomOnSystemDrive(gibibyte * gibibyte).error().hint, Contains("cannot be made to use another"));
}

} // namespace
} // namespace torchsetup
