#include "bundle/machine_groups.h"
#include "packaging/wheel_name.h"
#include "resolve/resolver.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

MachineProfile oldServer(const std::vector<Gpu>& gpus, const QString& driver) {
    MachineProfile server = pc(gpus, driver, Os::Linux);
    server.glibc = v("2.17");
    return server;
}

TEST(Glibc, AnOldSystemGetsTheLastTorchThatItCanLoad) {
    const Recommendation chosen = resolve(oldServer({card("Tesla V100", "7.0")}, "570.86"), shippedCatalog(), {});
    EXPECT_EQ(chosen.build.value().versionOf("torch"), "2.6.0+cu124");
    EXPECT_EQ(std::ranges::count(chosen.notes, "glibc-holds-back", &Note::code), 1);
    EXPECT_EQ(std::ranges::count(chosen.notes, "driver-update-unlocks", &Note::code), 0);
}

TEST(Glibc, ACardThatNeedsANewerTorchIsRefusedPlainly) {
    const auto build = resolve(oldServer({card("RTX 5090", "12.0")}, "580.65.06"), shippedCatalog(), {}).build;
    ASSERT_EQ(errorCode(build), "glibc-too-old");
    EXPECT_THAT(build.error().message, testing::AllOf(Contains("RTX 5090"), Contains("2.28"), Contains("2.17")));
}

TEST(Glibc, AWheelNeedsTheOldestOfItsTags) {
    const auto fits = [](const QString& tags, const QString& glibc) {
        return WheelName::parse("a-1-cp312-cp312-" + tags + ".whl").value().fits(Os::Linux, v("3.12"), v(glibc));
    };
    EXPECT_TRUE(fits("manylinux2014_x86_64.manylinux_2_28_x86_64", "2.17"));
    EXPECT_TRUE(fits("manylinux_2_5_x86_64", "2.17"));
    EXPECT_TRUE(fits("linux_x86_64", "2.17"));
    EXPECT_TRUE(fits("manylinux_2_27_x86_64.manylinux_2_28_x86_64", "2.27"));
    EXPECT_FALSE(fits("manylinux_2_28_x86_64", "2.27"));
}

TEST(Glibc, AnOldComputerDoesNotHoldBackTheOthersOfABundle) {
    MachineProfile recent = oldServer({}, {});
    recent.glibc = v("2.35");
    EXPECT_EQ(groupMachines({{"old", oldServer({}, {})}, {"new", recent}}, shippedCatalog(), {}).size(), 2);
}

TEST(Processor, AnotherIsRefusedByName) {
    const auto build = resolve({.os = Os::Linux, .processor = "aarch64"}, shippedCatalog(), {}).build;
    EXPECT_THAT(build.error().message, Contains("aarch64"));
}

} // namespace
} // namespace torchsetup
