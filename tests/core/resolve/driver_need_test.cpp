#include "machine/probes/system_probe.h"
#include "resolve/conflict.h"
#include "resolve/driver_need.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

using NeedKind = DriverNeed::Kind;

MachineProfile withCardIn(DisplayDevice::State state, bool isLaptop) {
    return readingOfDevices({{0x8086, 0x46a6, "Intel Iris Xe", true}, {0x10de, 0x28e0, "RTX 4060", true, state}},
                            shippedCatalog(), isLaptop);
}

TEST(DriverNeed, EachStateOfTheCardHasItsOwnAdvice) {
    using enum DisplayDevice::State;
    for (const auto& [state, kind, advice] :
         {std::tuple{Disabled, NeedKind::Blocked, "Enable device"}, std::tuple{Absent, NeedKind::Blocked, "Hybrid"},
          std::tuple{AwaitsRestart, NeedKind::Blocked, "Restart it"},
          std::tuple{Failed, NeedKind::Required, "power cable"}}) {
        const MachineProfile machine = withCardIn(state, true);
        EXPECT_EQ(driverNeedOf(machine, shippedCatalog(), {}).kind, kind) << advice;
        EXPECT_THAT(driverAdvice(machine), Contains(advice));
    }
    EXPECT_EQ(withCardIn(Absent, false).gpus.size(), 1);
}

TEST(DriverNeed, IsOptionalOnlyWhereAnUpdateGainsSomething) {
    const auto need = [](const char* capability, const char* driver) {
        return driverNeedOf(pc({card("Card", capability)}, driver), shippedCatalog(), {}).kind;
    };
    EXPECT_EQ(need("8.9", "560.94"), NeedKind::Optional);
    EXPECT_EQ(need("8.9", "617.42"), NeedKind::None);
    EXPECT_EQ(need("6.1", "560.94"), NeedKind::None);
    EXPECT_EQ(need("8.6", "441.22"), NeedKind::Required);
    EXPECT_EQ(need("3.0", ""), NeedKind::None);
}

TEST(DriverNeed, TheOldestCardDecidesTheDriver) {
    EXPECT_EQ(driverNeedOf(pc({card("New", "8.9"), card("Old", "6.1")}, ""), shippedCatalog(), {}).gpu.name, "Old");
}

} // namespace
} // namespace torchsetup
