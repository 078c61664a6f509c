#include "solve/package_resolver.h"
#include "support/fake_solver.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

class Resolving : public testing::Test {
public:
    void install(const QString& name, const QString& version, const QString& need = {}, const QString& address = {}) {
        const QString info = "site/" + name + '-' + version + ".dist-info";
        const QString needs = need.isEmpty() ? QString() : "Requires-Dist: " + need + '\n';
        scratch.write(info + "/METADATA", QString("Name: " + name + "\nVersion: " + version + '\n' + needs).toUtf8());
        scratch.write(info + "/INSTALLER", "pip\n");
        if (!address.isEmpty()) {
            scratch.write(info + "/direct_url.json", jsonBytes({{"url", address}, {"dir_info", {{"editable", true}}}}));
        }
    }

    // The changes, as text.
    QString resolve(const QStringList& requirements, const Resolution* earlier = nullptr) {
        Needs needs{.build = torchsetup::resolve(pc({}, {}), testContext().catalog, {}).build.value()};
        for (const QString& text : requirements) {
            needs.requirements.push_back(Requirement::parse(text).value());
        }
        const SitePackages site(installedDistributions(scratch.path("site")));
        resolution = PackageResolver(solver, testContext()).resolve(needs, site, earlier).value();
        QStringList changes;
        for (const PackageChange& change : diff(resolution.packages, site)) {
            changes << change.package.name + "==" + change.package.version;
        }
        return changes.join(' ');
    }

    void publishShared() {
        for (const char* version : {"1", "2", "3"}) {
            solver.publish("shared", version);
        }
    }

    Scratch scratch;
    FakeSolver solver;
    Resolution resolution;
};

TEST_F(Resolving, WhatIsInstalledAlreadyNeedsNoSolver) {
    install("shared", "2.9.0.post0");
    EXPECT_EQ(resolve({"shared==2.9.0.post0"}), "");
    EXPECT_EQ(solver.solves, 0);
}

TEST_F(Resolving, ARequirementThatCannotBeMetIsRefusedAlone) {
    publishShared();
    EXPECT_EQ(resolve({"absent", "shared<3"}), "shared==2");
    ASSERT_EQ(resolution.refused.size(), 1);
    EXPECT_EQ(resolution.refused.front().requirement, "absent");
}

TEST_F(Resolving, AnInstalledPackageKeepsWhatItNeeds) {
    publishShared();
    install("shared", "1");
    install("user", "1", "shared<3");
    EXPECT_EQ(resolve({"shared>1"}), "shared==2");
    EXPECT_TRUE(resolution.broken.isEmpty());
    EXPECT_EQ(resolve({"shared>2"}), "shared==3");
    EXPECT_EQ(resolution.broken.keys(), QStringList{"user"});
}

TEST_F(Resolving, TheUsersOwnPackageIsNeverReplacedByANamesake) {
    publishShared();
    solver.publish("plugin", "1", {"shared>=2"});
    install("shared", "1", {}, "file:///home/shared");
    EXPECT_EQ(resolve({"plugin"}), "");
    EXPECT_THAT(resolution.refused.at(0).reason, Contains("shared 1"));
}

TEST_F(Resolving, APackageGetsTheUndeclaredNeedsOfThisSystemAlone) {
    for (const char* name : {"mpi4py", "mpich", "impi-rt"}) {
        solver.publish(name, "2021");
    }
    EXPECT_EQ(resolve({"mpi4py"}), "impi-rt==2021 mpi4py==2021");
}

TEST_F(Resolving, ALateNeedMovesOnlyWhatItMustAndKeepsTheCatalogsLimits) {
    publishShared();
    solver.publish("huggingface-hub", "0.25.2");
    solver.publish("huggingface-hub", "1.0");
    solver.publish("diffusers", "0.25.0", {"huggingface-hub", "shared"});
    EXPECT_EQ(resolve({"diffusers"}), "diffusers==0.25.0 huggingface-hub==0.25.2 shared==3");
    const Resolution agreed = resolution;
    solver.publish("diffusers", "0.26.0");
    EXPECT_EQ(resolve({"diffusers", "shared<2"}, &agreed), "diffusers==0.25.0 huggingface-hub==0.25.2 shared==1");
}

} // namespace
} // namespace torchsetup
