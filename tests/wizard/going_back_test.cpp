#include "wizard/wizard_driver.h"

#include "base/language.h"

namespace torchsetup {
namespace {

// What the user chose on one path through the wizard must not act, unseen, on another.
using GoingBackTest = WizardTest;

TEST_F(GoingBackTest, RepairChecksTheFolderThatItShows) {
    open(Goal::QuickSetUp);
    find("repair")->click();
    find<QLineEdit>("environmentFolder")->setText(scratch.path("first"));
    wizard->back();
    session->repair = {.target = {.prefix = scratch.path("second")}}; // as My environments does
    find("repair")->click();
    EXPECT_EQ(find<QLineEdit>("environmentFolder")->text(), session->repair.target.prefix);
}

TEST_F(GoingBackTest, AnotherLanguageOpensOnTheFirstPage) {
    open(Goal::QuickSetUp);
    find("repair")->click();
    wizard->back();
    find("language")->click();
    ASSERT_TRUE(useLanguage("en"));
    wizard.emplace(*session).show();
    EXPECT_EQ(wizard->currentId(), WelcomeId);
}

TEST_F(GoingBackTest, TheFormsShowOnlyWhatIsStillAskedFor) {
    open();
    advanceTo(VersionId);
    find<QLineEdit>("packages")->setText("pandas");
    find("companion:torch-scatter")->click();
    EXPECT_THAT(session->request.workload.packages, testing::ElementsAre("pandas", "torch-scatter"));
    wizard->back();
    session->request = {}; // as a new set-up from My environments does
    advanceTo(VersionId);
    EXPECT_EQ(find<QLineEdit>("packages")->text(), "");
    EXPECT_FALSE(find("companion:torch-scatter")->isChecked());
}

TEST_F(GoingBackTest, ABundleDoesNotLeadBackToThisComputer) {
    open(Goal::QuickSetUp);
    find("remote")->click();
    drop(TESTS_FOLDER "/release-0.1.0/bundle");
    EXPECT_EQ(session->goal, Goal::QuickSetUp);
    EXPECT_THAT(session->request.bundleFolder(), Contains("release-0.1.0"));
}

} // namespace
} // namespace torchsetup
