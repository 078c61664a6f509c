#include "operations/plan_view.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

PlanView exampleView() {
    return {
        .title = "PyTorch",
        .reason = "It fits.",
        .prefix = "D:\\环境",
        .steps = {{"download", "Download", true}},
        .packages = {{"acme", "1.0", PlannedPackage::From::Source, {"git"}, "https://lab/simple", true, "0.9"}},
        .notes = {{"replaces-installed", Note::Level::Warning, "Replaces acme.", {{"Use another.", "prefix", "E:"}}}},
        .manualCommands = {"pip install acme"},
        .links = {"https://lab/torch.whl"},
        .downloadBytes = 5 * gibibyte,
        .diskBytes = 2,
        .freedBytes = 3,
        .removesEnvironment = true};
}

TEST(PlanViews, ComeBackWholeFromJson) {
    PlanView view = exampleView();
    view.obstacle = Error{"no-space", "Full.", "Free some.", "0 B", Failure::CannotBeMet, {{"Move.", "prefix", ""}}};
    const Json json = planViewToJson(view);
    const PlanView read = planViewFromJson(parseJson(jsonBytes(json))).value();
    EXPECT_EQ(planViewToJson(read), json);
    EXPECT_TRUE(read.steps == view.steps && read.packages == view.packages && read.notes == view.notes);
    EXPECT_EQ(read.obstacle.value().kind, Failure::CannotBeMet);
    EXPECT_FALSE(planViewFromJson(Json::object()));
}

TEST(PlanViews, AnythingThatWasNotShownNeedsNewConsent) {
    const auto isCoveredAfter = [](const std::function<void(PlanView&)>& change) {
        PlanView view = exampleView();
        change(view);
        return view.isCoveredBy(exampleView());
    };
    EXPECT_TRUE(isCoveredAfter([](PlanView& view) { view.packages.clear(); }));
    EXPECT_TRUE(isCoveredAfter([](PlanView& view) { view.notes.push_back({"fact", Note::Level::Info, "A fact."}); }));
    EXPECT_FALSE(isCoveredAfter([](PlanView& view) { view.notes.front().message = "Breaks more."; }));
    EXPECT_FALSE(isCoveredAfter([](PlanView& view) { view.packages.front().version = "2.0"; }));
    EXPECT_FALSE(isCoveredAfter([](PlanView& view) { view.packages.front().origin = "https://other/simple"; }));
    EXPECT_FALSE(isCoveredAfter([](PlanView& view) { view.packages.push_back({"seventh", "1"}); }));
    EXPECT_FALSE(isCoveredAfter([](PlanView& view) { view.prefix = "C:\\other"; }));
}

} // namespace
} // namespace torchsetup
