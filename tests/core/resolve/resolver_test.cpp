#include "catalog/learnt_builds.h"
#include "resolve/resolver.h"
#include "support/testing.h"

#include <random>

namespace torchsetup {
namespace {

Recommendation ask(const MachineProfile& machine, const TorchRequest& request = {},
                   const Availability& availability = {}) {
    return resolve(machine, shippedCatalog(), request, availability);
}

QString choice(const MachineProfile& machine, const TorchRequest& request = {}, const Availability& availability = {}) {
    const Recommendation recommendation = ask(machine, request, availability);
    return recommendation.build ? recommendation.build->versionOf("torch") : recommendation.build.error().code;
}

QString noteOf(const Recommendation& recommendation, const QString& code) {
    const auto note = std::ranges::find(recommendation.notes, code, &Note::code);
    return note == recommendation.notes.end() ? QString() : note->message;
}

QString waysOutOf(const Recommendation& refused) {
    return joinAlternatives(refused.build.error().waysOut());
}

Gpu gtx1060() {
    return card("GTX 1060", "6.1");
}
Gpu rtx3060() {
    return card("RTX 3060", "8.6");
}
Gpu rtx5070() {
    return card("RTX 5070", "12.0");
}

TEST(Resolver, ChoosesTheNewestThatCardAndDriverBothAllow) {
    EXPECT_EQ(choice(pc({rtx3060()}, "616.56")), "2.16.0+cu134");
    EXPECT_EQ(choice(pc({rtx3060()}, "581.57")), "2.16.0+cu132");
    EXPECT_EQ(choice(pc({rtx3060()}, "528.33")), "2.14.1+cu126");
    EXPECT_EQ(choice(pc({rtx3060()}, "516.01")), "2.7.1+cu118");
    EXPECT_EQ(choice(pc({rtx5070()}, "572.83")), "2.11.0+cu128");
    EXPECT_EQ(choice(pc({gtx1060()}, "582.66")), "2.14.1+cu126");
    EXPECT_EQ(choice(pc({gtx1060(), rtx5070()}, "582.66")), "2.8.0+cu128");
    EXPECT_EQ(choice(pc({gtx1060(), rtx5070()}, "582.66"), {.gpu = GpuId{.ordinal = 1}}), "2.16.0+cu132");
    EXPECT_EQ(choice(pc({gtx1060(), rtx5070()}, "580.95.05", Os::Linux)), "no-kernels");
    EXPECT_EQ(choice(pc({card("GT 710", "3.5"), rtx3060()}, "472.12")), "2.7.1+cu118");
}

TEST(Resolver, GivesMatchingPartnersPythonAndNumPy) {
    const Build old =
        *ask(pc({rtx3060()}, "560.94"), {.torch = v("1.12"), .packages = {"torch", "torchvision", "torchaudio"}}).build;
    EXPECT_EQ((old.pins() << old.python.text() << old.numpyBound).join(' '),
              "torch==1.12.1+cu116 torchvision==0.13.1+cu116 torchaudio==0.12.1+cu116 3.10 <2");
    EXPECT_EQ(ask(pc({rtx3060()}, "560.94")).build->versionOf("torchaudio"), "");
}

TEST(Resolver, SaysWhyEachBuildIsRejected) {
    const Recommendation recommendation = ask(pc({gtx1060()}, "582.66"));
    const auto newest = std::ranges::find(recommendation.candidates, "2.16.0+cu132",
                                          [](const Candidate& each) { return each.build.label(); });
    EXPECT_EQ(newest->rejection.value_or(Note()).message, "This build has no code for GTX 1060.");
}

TEST(Resolver, AConflictSaysWhatToChangeAndOffersTheNearest) {
    const Recommendation pinned = ask(pc({rtx5070()}, "591.86"), {.torch = v("2.5.1")});
    EXPECT_EQ(pinned.build.error().kind, Failure::CannotBeMet);
    EXPECT_THAT(waysOutOf(pinned), Contains("Change the PyTorch version to 2.7.0."));
    EXPECT_EQ(pinned.alternatives.front().versionOf("torch"), "2.7.0+cu128");
    EXPECT_THAT(waysOutOf(ask(pc({rtx3060()}, "591.86"), {.torch = v("2.5.1"), .python = v("3.13")})),
                Contains("Change Python to 3.12."));
    EXPECT_THAT(waysOutOf(ask(pc({rtx3060()}, "560.94"), {.torch = v("2.15")})), Contains("driver to 580"));
    EXPECT_THAT(waysOutOf(ask(pc({gtx1060()}, "560.94"), {.torch = v("2.15")})), testing::Not(Contains("driver")));
    EXPECT_EQ(choice(pc({rtx3060()}, "560.94"), {.accelerator = tagged("cu122")}), "no-such-build");
}

TEST(Resolver, NeverFallsBackToTheCpuInSilence) {
    EXPECT_EQ(choice(pc({rtx3060()}, "")), "no-driver");
    EXPECT_EQ(choice(pc({card("NVIDIA GeForce ...", "")}, "560.94")), "gpu-unidentified");
    EXPECT_EQ(choice(pc({rtx3060()}, "560.94"), {}, {.onlyPypi = true}), "not-on-pypi");
    EXPECT_EQ(choice(pc({rtx3060()}, ""), {.accelerator = tagged("cpu")}), "2.16.0+cpu");
    EXPECT_THAT(noteOf(ask(pc({card("GT 730", "3.5")}, "475.14")), "gpu-too-old"), Contains("GT 730"));
    EXPECT_THAT(noteOf(ask(pc({}, "")), "cpu-build"), Contains("No NVIDIA or Radeon card"));
}

TEST(Resolver, MentionsADriverUpdateOnlyWhereItGainsSomething) {
    EXPECT_THAT(noteOf(ask(pc({rtx3060()}, "560.94")), "driver-update-unlocks"),
                Contains("580 or newer would unlock PyTorch 2.16.0"));
    EXPECT_EQ(noteOf(ask(pc({gtx1060()}, "560.94")), "driver-update-unlocks"), "");
}

TEST(Resolver, TakesAKnownBadReleaseOnlyWhenPinnedAndThenWarns) {
    EXPECT_EQ(choice(pc({rtx3060()}, "560.94"), {.torch = v("2.4")}), "2.4.1+cu124");
    EXPECT_THAT(noteOf(ask(pc({rtx3060()}, "560.94"), {.torch = v("2.4.0")}), "fbgemm-missing-libomp"),
                Contains("2.4.1"));
}

TEST(Resolver, OffersXpuForArcAndGivesARadeonRocm) {
    const Recommendation arc = ask(pc({{.vendor = "intel", .name = "Intel(R) Arc(TM) A770 Graphics"}}, ""));
    EXPECT_EQ(arc.build->accelerator.tag(), "cpu");
    EXPECT_EQ(arc.alternatives.front().versionOf("torch"), "2.16.0+xpu");
    EXPECT_THAT(noteOf(arc, "intel-xpu"), Contains("untested"));
    EXPECT_EQ(choice(pc({{.vendor = "intel", .name = "Intel(R) UHD Graphics"}}, ""), {.accelerator = tagged("xpu")}),
              "no-intel-gpu");
    EXPECT_EQ(choice(pc({{.vendor = "amd", .name = "Radeon RX 7900"}}, "")), "2.15.0+rocm10.2.0");
    EXPECT_THAT(noteOf(ask(pc({{.vendor = "amd", .name = "Radeon RX 6600"}}, "")), "amd-partly-supported"),
                Contains("RX 6600"));
}

TEST(Resolver, RecommendsALearntBuildFromItsFourteenthDay) {
    CatalogBuild learnt{
        .release = v("3.1.0"), .oldestPython = v("3.12"), .newestPython = v("3.15"), .date = QDate(2027, 2, 10)};
    learnt.pin("torch", "3.1.0+cpu");
    learnt.pin("torchvision", "1.1.0+cpu");
    const auto choiceOn = [&](int day) {
        return resolve(pc({}, ""), withLearntBuilds(shippedCatalog(), {learnt}, QDate(2027, 2, day)), {})
            .build->label();
    };
    EXPECT_EQ(choiceOn(23), "2.16.0+cpu");
    EXPECT_EQ(choiceOn(24), "3.1.0+cpu");
}

// The rules once more, in plain numbers and apart from the resolver's code.
bool obeysTheRules(const CatalogBuild& build, const MachineProfile& machine, const TorchRequest& request) {
    const int cuda = build.accelerator.tag().mid(2).toInt();
    const bool isWindows = machine.os == Os::Windows;
    const QMap<int, QString> floors{
        {92, isWindows ? "397.44" : "396.26"},     {101, isWindows ? "418.96" : "418.39"},
        {102, isWindows ? "441.22" : "440.33"},    {110, isWindows ? "451.22" : "450.36.06"},
        {118, isWindows ? "452.39" : "450.80.02"}, {129, isWindows ? "528.33" : "525.60.13"},
        {139, isWindows ? "580" : "580.65.06"}};
    const auto hasKernel = [&](const Gpu& gpu) {
        const Version capability = gpu.computeCapability.value_or(Version());
        return std::ranges::any_of(build.architectures, [&](const Version& kernel) {
            return kernel <= capability && kernel.part(0) == capability.part(0);
        });
    };
    return cuda > 0 && machine.os == build.os && machine.driver >= v(*floors.lowerBound(cuda)) &&
           std::ranges::all_of(machine.gpus, hasKernel) && (!request.torch || request.torch == build.release) &&
           (!request.python || (request.python >= build.oldestPython && request.python <= build.newestPython));
}

TEST(Resolver, NoRecommendationBreaksARuleAndNoWorkingBuildIsMissed) {
    const auto& builds = shippedCatalog().builds;
    const QStringList capabilities{"3.7", "5.0", "5.2", "6.0", "6.1",  "7.0",  "7.5",
                                   "8.0", "8.6", "8.9", "9.0", "10.0", "12.0", "12.1"};
    std::mt19937 random(20261225);
    const auto below = [&](auto limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
    int recommended = 0;
    for (int round = 0; round < 600; ++round) {
        MachineProfile machine =
            pc({}, QString("%1.%2").arg(410 + below(220)).arg(10 + below(90)), below(3) == 0 ? Os::Linux : Os::Windows);
        for (int count = 1 + below(5) / 4; count > 0; --count) {
            machine.gpus.push_back(card("card", capabilities[below(capabilities.size())]));
        }
        const TorchRequest request{.torch = below(2) == 0 ? std::optional(builds[below(builds.size())].release)
                                                          : std::nullopt,
                                   .python = below(2) == 0 ? std::optional(Version(3, 6 + below(11))) : std::nullopt};
        SCOPED_TRACE(round);
        const Recommendation recommendation = ask(machine, request);
        const auto works = [&](const CatalogBuild& build) { return obeysTheRules(build, machine, request); };
        ASSERT_EQ(recommendation.build.has_value(), std::ranges::any_of(builds, works));
        if (!recommendation.build) {
            EXPECT_FALSE(recommendation.build.error().waysOut().empty());
            continue;
        }
        ++recommended;
        EXPECT_TRUE(works(*recommendation.build));
        EXPECT_TRUE(recommendation.build->python >= recommendation.build->oldestPython &&
                    recommendation.build->python <= recommendation.build->newestPython);
        for (const Candidate& candidate : recommendation.candidates) {
            EXPECT_FALSE(works(candidate.build) && !candidate.isLastResort &&
                         candidate.build.release > recommendation.build->release);
        }
    }
    EXPECT_GT(recommended, 150);
}

} // namespace
} // namespace torchsetup
